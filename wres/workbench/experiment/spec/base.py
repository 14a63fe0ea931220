"""What the specs of all tasks share."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator
from pydantic.alias_generators import to_camel

from wres.core.errors import suggestion
from wres.learning.dataset.folders.pages import bundled_dataset
from wres.workbench.experiment.stats.published import published_names

DEFAULT_TASK = "classification"
Count = Annotated[int, Field(ge=1, strict=True)]
FoldCount = Annotated[int, Field(ge=2, strict=True)]
# Weka's seeds are Java ints.
Seed = Annotated[int, Field(ge=-(2**31), lt=2**31, strict=True)]


def listed(value: Any) -> Any:
    """One value stands for a list of one."""
    return value if isinstance(value, list) else [value]


Names = Annotated[list[str], BeforeValidator(listed, list[str] | str)]


class SpecPart(BaseModel):
    """Keys are camelCase, and an unknown one is an error."""

    model_config = ConfigDict(
        alias_generator=to_camel, extra="forbid", frozen=True, use_attribute_docstrings=True
    )


class BaseSpec(SpecPart):
    schema_address: str | None = Field(default=None, alias="$schema")
    """For editors. Wres does not read it."""
    task: str = DEFAULT_TASK
    name: str = ""
    """The default is the name of the file."""
    description: str = ""
    compare_with: str | None = None
    """Published figures to show beside the measured ones."""

    @field_validator("compare_with")
    @classmethod
    def _is_published(cls, name: str | None, info: ValidationInfo) -> str | None:
        if name is not None and name not in (names := published_names(info.data["task"])):
            raise ValueError(f"no such published figures. {suggestion(name, names)}")
        return name

    def written(self) -> dict[str, Any]:
        return self.model_dump(mode="json", by_alias=True, exclude={"schema_address"})


class LabelledPages(SpecPart):
    pages: str
    """A folder of snapshots, or of MHTML files with label files. `bundled` is the dataset of Wres."""


def pages_folder(pages: str, spec_folder: Path) -> Path:
    return bundled_dataset() if pages == "bundled" else spec_folder / Path(pages).expanduser()

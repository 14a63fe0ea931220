"""The XPath filter and the container removal of Aljabary's §5.3.4."""

import numpy as np

from wres.page.page import Indices, Page
from wres.page.structure.content import shows_itself


def filtered_elements(page: Page) -> Indices:
    """What `//body//*[not(self::script or self::br)]` selects."""
    return np.flatnonzero(~page.has_tag("script", "br") & (page.parent >= 0))


def cleaned_elements(page: Page) -> Indices:
    """The elements that every method clusters, in document order."""
    return np.flatnonzero(shows_itself(page))

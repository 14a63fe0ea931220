"""What Aljabary's Tables 8 and 9 share with the thesis, so that the two sets add up without doubles."""

from wres.features.thesis import general, textual, visual

FEATURES = (
    general.tag_name,
    visual.font_size,
    visual.foreground_hue,
    visual.foreground_saturation,
    visual.foreground_value,
    visual.background_hue,
    visual.background_saturation,
    visual.background_value,
    textual.average_word_length,
)

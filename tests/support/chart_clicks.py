"""Finds a chart's marks on the screen."""

import os

from PIL import ImageGrab

from support.desktop import BORDER, IMAGE, wait_for, xdotool


def click_rightmost_point(window, title):
    """The points are all that has a strong colour."""
    box = window.bring_into_view(IMAGE, title)
    left, top = box.x + BORDER, box.y + BORDER

    def coloured():
        area = (left, top, left + box.width, top + box.height)
        picture = ImageGrab.grab(area, xdisplay=os.environ["DISPLAY"]).convert("HSV")
        pixels = picture.getchannel("S").tobytes()
        return [
            (i % box.width, i // box.width) for i, strength in enumerate(pixels) if strength > 90
        ]

    x, y = max(wait_for(coloured, "the points"))
    window.point_at(box.x + x, box.y + y)
    xdotool("click", 1)

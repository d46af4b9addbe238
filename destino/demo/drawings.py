"""The first demo's pictures, drawn here so that no image has to be shipped."""

from io import BytesIO
from math import sin
from random import Random

from django.core.files.base import ContentFile
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from campaigns.models import Picture
from campaigns.pictures import read_picture

WIDTH = 1600
ROCK, GREEN = "#0a171c", (130, 255, 180)


def lighthouse() -> Picture:
    chance, image = Random(3), _gradient(700, "#071522", "#17414d", "#6f9c86")
    pen = ImageDraw.Draw(image, "RGBA")
    for _star in range(140):
        at = chance.randrange(WIDTH), chance.randrange(380)
        pen.circle(at, chance.uniform(0.6, 1.8), (255, 255, 255, chance.randrange(60, 220)))
    image.paste(_gradient(250, "#1b4750", "#0e2c36", "#07161d"), (0, 450))
    for _ripple in range(260):
        x, y = chance.gauss(760, 330), 452 + 240 * chance.random() ** 2
        pen.line(
            [x, y, x + chance.uniform(12, 30) * (y - 400) / 60, y], (*GREEN, chance.randrange(15, 80)), 2
        )
    for spread in range(10, 150, 6):
        pen.polygon([(1190, 205), (0, 270 - spread), (0, 270 + spread)], (*GREEN, 6))
        pen.circle((1190, 205), spread * 0.8, (*GREEN, 9))
    pen.polygon([860, 700, 930, 560, 1010, 520, 1050, 420, 1130, 385, 1380, 370, 1600, 410, 1600, 700], ROCK)
    pen.polygon([1158, 390, 1172, 232, 1160, 222, 1220, 222, 1208, 232, 1222, 390], ROCK)
    pen.rectangle([1175, 190, 1205, 222], "#e2ffe9", ROCK, 3)
    pen.polygon([1166, 191, 1190, 164, 1214, 191], ROCK)
    pen.polygon([1230, 385, 1230, 345, 1268, 322, 1306, 345, 1306, 385], ROCK)
    pen.rectangle([1261, 349, 1274, 364], "#f0c060")
    pen.polygon([300, 512, 345, 484, 322, 430, 400, 456, 540, 478, 560, 494, 620, 512], ROCK)
    for spar in [410, 460, 452, 310], [485, 472, 512, 372], [404, 342, 478, 364], [396, 386, 472, 408]:
        pen.line(spar, ROCK, 5)
    pen.line([322, 430, 452, 310, 512, 372, 540, 478], ROCK, 2)
    return _picture(image)


def wreck() -> Picture:
    """From above, to lie under a map."""
    chance, image = Random(5), _gradient(1000, "#7d6a48", "#b39c6c", "#8f8560")
    pen = ImageDraw.Draw(image, "RGBA")
    for depth in range(12):
        shore = [(x, 640 + 30 * depth - x / 9 + 26 * sin(x / 130 + depth / 2)) for x in range(0, 1601, 10)]
        pen.polygon([*shore, (WIDTH, 1000), (0, 1000)], (14, 66, 80, 75))
        pen.line(shore, (240, 250, 240, max(0, 170 - 45 * depth)), 4)
    for _rock in range(70):
        x, y, size = chance.randrange(WIDTH), abs(chance.gauss(0, 70)), chance.randrange(14, 60)
        pen.regular_polygon((x, y, size), chance.randint(5, 7), chance.randrange(90), "#4a4a42", "#33352f", 3)
    ship = _ship().rotate(18, Image.Resampling.BICUBIC, expand=True)
    image.paste("#1c1a14", (716, 262), ship.getchannel("A").filter(ImageFilter.BoxBlur(10)))
    image.paste(ship, (700, 240), ship)
    return _picture(image)


def _ship() -> Image.Image:
    ship = Image.new("RGBA", (800, 340))
    pen = ImageDraw.Draw(ship)
    beam = [(x, 115 * (1 - (abs(x - 320) / 440) ** 2.6)) for x in range(30, 761, 10)]
    for plank in range(6, 0, -1):
        outline = [(x, 170 + side * half * plank / 6) for side in (1, -1) for x, half in beam[::side]]
        pen.polygon(outline, "#4a3220" if plank == 6 else "#7a5636", "#33220f", 2)
    for x in 140, 400:
        pen.rectangle([x, 135, x + 85, 205], "#17100a", "#4a3220", 7)
    for x in 300, 560:
        pen.line([x, 170, x - 70, 330], "#2b1c0e", 13)
        pen.circle((x, 170), 15, "#2b1c0e")
    return ship


def _gradient(height: int, top: str, middle: str, bottom: str) -> Image.Image:
    return ImageOps.colorize(Image.linear_gradient("L"), top, bottom, middle).resize((WIDTH, height))


def _picture(image: Image.Image) -> Picture:
    """Made smaller, which smooths the edges that Pillow draws."""
    file = BytesIO()
    image.resize((1200, image.height * 1200 // WIDTH)).save(file, "JPEG", quality=95)
    return read_picture(ContentFile(file.getvalue()))

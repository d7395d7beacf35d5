"""The products, for front ends. Each becomes a command, and a form in the web app."""

from tilefolio.products.book import BOOK
from tilefolio.products.booklet import BOOKLET
from tilefolio.products.card import CARD
from tilefolio.products.challenges import CHALLENGES
from tilefolio.products.cut import CUT
from tilefolio.products.guide import GUIDE
from tilefolio.products.model import MODEL
from tilefolio.products.picture import PICTURE
from tilefolio.products.play import PLAY
from tilefolio.products.sheet import SHEET

PRODUCTS = {
    each.name: each
    for each in (BOOKLET, GUIDE, SHEET, CHALLENGES, CARD, BOOK, CUT, MODEL, PICTURE, PLAY)
}

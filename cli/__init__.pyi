from .api import book as book
from .api import build as build
from .api import show as show

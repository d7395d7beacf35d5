from .decks import posed as posed
from .encoding import write_catalog as write_catalog
from .listing import write_listing as write_listing
from .model import Catalog as Catalog
from .reading import read_catalog as read_catalog
from .verification import verify as verify

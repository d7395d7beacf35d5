from .booklet import make_booklet as make_booklet
from .card import make_card as make_card
from .challenges import make_challenges as make_challenges
from .cut import make_cut as make_cut
from .guide import make_guide as make_guide
from .model import make_model as make_model
from .picture import make_picture as make_picture
from .sheet import make_sheet as make_sheet

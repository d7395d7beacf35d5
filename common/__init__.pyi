from .context import Cancelled as Cancelled
from .context import Context as Context
from .context import Progress as Progress
from .errors import InputError as InputError
from .errors import InputWarning as InputWarning
from .output import Stream as Stream

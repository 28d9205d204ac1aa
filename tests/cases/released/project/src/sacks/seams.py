from .thread import hemp

from .hens import eggs

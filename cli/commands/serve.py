from tilefolio.web.command import command

__all__ = ["command"]

"""dependency-cruiser's config, as a matrix."""

from archline.canonical.base.errors import InvalidInput
from archline.checker.peers.dependency_cruiser.config import read_config
from archline.checker.peers.dependency_cruiser.matrix import Matrix
from archline.checker.peers.dependency_cruiser.options import Options
from archline.checker.peers.dependency_cruiser.values import Untranslatable
from archline.checker.peers.translation import PeerConfig, Translation


def translate(config: PeerConfig) -> Translation:
    """Raises `InvalidInput` or `ArchlineError` for a config of which nothing can be read."""
    try:
        return _translation(config)
    except RecursionError:
        raise InvalidInput("it is nested too deeply") from None
    except Untranslatable as error:  # for a single rule or option, that is an omission
        raise InvalidInput(f"its `options` cannot be translated: {error}") from None


def _translation(config: PeerConfig) -> Translation:
    read, unread = read_config(config)
    options = Options(config, read.options)
    matrix = Matrix(read, options)
    return Translation(
        "dependency-cruiser",
        matrix.as_data(),
        folders=options.folders,
        omissions=[*unread, *matrix.omissions, *options.omissions],
        notes=[*options.notes, *matrix.notes],
    )

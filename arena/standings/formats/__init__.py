"""Contest formats. A new one is a file here and an entry below."""

from arena.standings.formats.absolute import Absolute
from arena.standings.formats.base import Format
from arena.standings.formats.icpc import Icpc
from arena.standings.formats.ioi import Ioi
from arena.standings.formats.points import Points
from arena.standings.formats.relative import Relative

FORMATS: dict[str, Format] = {
    "icpc": Icpc(),
    "ioi": Ioi(),
    "points": Points(),
    "absolute": Absolute(),
    "relative": Relative(),
}

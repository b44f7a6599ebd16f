"""All that the watchers know of one player."""

from collections import Counter
from dataclasses import dataclass, field

from arsses.signals.inputs import Located
from arsses.world.watchers.body import Body
from arsses.world.watchers.carried import Carried
from arsses.world.watchers.looks import Looks
from arsses.world.watchers.reckoning import Reckoning

_READS_TO_TIE, _READS_TO_SURPRISE, _MOST_READS = 3, 10, 12


@dataclass(eq=False)
class Player:
    number: int = 0  # on their controller's lights; they are taken to wear that bib until they are seen in another
    carried: Carried | None = None
    own_head: Located | None = None  # from a camera that they carry
    body: Body | None = None
    confusion_m: float = 0.0  # the doubt that comes from their perhaps being another body
    reckoning: Reckoning = field(default_factory=Reckoning)
    looks: Looks = field(default_factory=Looks)
    dressed_s: float = 0.0  # for which those have been learnt
    laid_down: Located | None = None  # the wand, while it lies still
    _reads: Counter[int] = field(default_factory=Counter)
    _vouched: bool = False  # by a press, so that the next bib seen on them is theirs
    _own_bib: int | None = None  # that bib

    @property
    def tied_bib(self) -> int | None:
        for bib, reads in self._reads.most_common(1):
            if reads >= (_READS_TO_TIE if self._expects(bib) else _READS_TO_SURPRISE):
                return bib
        return None

    def seen_wearing(self, bib: int, walking: bool) -> None:
        """A surprising bib counts only on the move, when their controller would give a mistaken body away."""
        if not (walking or self._vouched or bib == self.number):
            return
        self._vouched &= self.tied_bib is None
        reads = min(self._reads[bib] + 1, _MOST_READS)
        self._reads -= Counter(self._reads.keys())
        self._reads[bib] = reads
        if self._vouched:
            self._own_bib = bib

    def unlearn(self) -> None:
        """Their clothes, and a surprising bib that no press vouched for, may have been someone else's."""
        self.looks, self.dressed_s = Looks(), 0.0
        self._reads = Counter({bib: reads for bib, reads in self._reads.items() if self._expects(bib)})

    def forget_bib(self) -> None:
        self._reads, self._vouched, self._own_bib = Counter(), True, None

    def _expects(self, bib: int) -> bool:
        return bib in (self.number, self._own_bib)

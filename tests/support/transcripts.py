"""A finished game for an export, from its first view and its actions."""

from oyunhane.kernel import Transcript
from oyunhane.kernel.contract.game import TranscriptEntry


def transcript(names, started_at, first_view, actions, result):
    entries = TranscriptEntry(None, (), first_view, ()), TranscriptEntry(1, actions, {}, ())
    return Transcript(names, started_at, result, entries)

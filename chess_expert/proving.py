"""The words and proofs of the suggested moves, which are found before the search starts."""

import math
from dataclasses import replace
from itertools import zip_longest

from chess_expert.consultation import Candidate, Consultation
from chess_expert.suggestion import Suggestion
from inference import Proof


def prepared(candidates: list[Candidate], consultation: Consultation) -> dict[int, Proof | None]:
    """Find the words, and any proofs, before the search takes what time is left.

    Return the proofs by the identity of their opinions. Each move's weightiest come first.
    """
    columns = zip_longest(*((*each.reasons, *each.cautions) for each in candidates))
    opinions = [opinion for column in columns for opinion in column if opinion]
    for opinion in opinions:
        opinion.words()
    if not consultation.why:
        return {}
    opinions.sort(key=lambda each: each.deadline)  # users' rules have one, which must not pass
    proofs = {id(each): consultation.proof_of(each) for each in opinions}
    if not all(proofs.values()) and consultation.proofs_end < math.inf:
        consultation.rulebook.note("there was not time for every proof; give more with --time")
    return proofs


def completed(
    suggestion: Suggestion, candidate: Candidate, proofs: dict[int, Proof | None]
) -> Suggestion:
    """Give each reason its gain and its proof, and each caution its proof."""
    speaking = {each.idea: each for each in candidate.reasons}
    warning = {each.idea: proofs.get(id(each)) for each in candidate.cautions}
    reasons = (
        replace(
            each, gain=speaking[each.idea].centipawns, proof=proofs.get(id(speaking[each.idea]))
        )
        for each in suggestion.reasons
    )
    cautions = (replace(each, proof=warning[each.idea]) for each in suggestion.cautions)
    return replace(suggestion, reasons=tuple(reasons), cautions=tuple(cautions))

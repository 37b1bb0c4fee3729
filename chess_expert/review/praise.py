"""Give a word of praise to a hard move that was found, with the point of the move."""

from dataclasses import replace

from chess_expert.advice.rulebook import Rulebook
from chess_expert.review.marks import praise_of
from chess_expert.review.mistakes import point_of_best
from chess_expert.review.move_review import PRAISE, MoveReview
from chess_expert.review.scoring import ScoredMove


def with_praise(review: MoveReview, scored: ScoredMove, rulebook: Rulebook) -> MoveReview:
    """Return the review of a move, with praise if the rules find that it earned some."""
    praise = praise_of(scored, rulebook)
    if praise is None:
        return review
    point = point_of_best(scored, rulebook)
    words = " ".join(filter(None, [PRAISE[praise], point.text, review.text]))
    return replace(review, praise=praise, best=replace(point, score=review.best.score), text=words)

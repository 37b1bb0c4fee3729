% Counting a move through: I go there, they find their best reply, I follow up.
%
% A pattern on the board only hints at a tactic. The count says whether it works, and
% for how much. It is calculation and not judgement, so the board supplies it, as
% nets/3, main_line/4, counted_line/4 and follow_up/3. These rules read its result.
%
% A follow-up is mate(Move), take(Move, Victim), queen(Move), check(Move, Victim) or rest.

%! mating(+Gain)
%  Gain is more than any material is worth.
mating(Gain) :-
    Gain > 5000.

%! mate_length(?Net, ?Moves)
%  A count of Net stands for a mate in Moves.
mate_length(10000, 1).
mate_length(9000, 2).
mate_length(8000, 3).

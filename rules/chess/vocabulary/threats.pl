% Threats: what the opponent would do if it were their move again.
%
% A threat is threat(Move, Idea, Gain). A side that is in check has none to look
% for, since it cannot pass: the check is the threat.

%! threat(+Position, ?Threat)
%  The opponent has Threat in mind.
threat(Position, Threat) :-
    threat(Position, Threat, _Piece, _Target).

%! threat(+Position, ?Threat, -Piece, -Target)
%  Piece makes Threat against Target. Mates come first, then captures by their gain.

% @reason Piece threatens mate on Target.
threat(Position, threat(Move, mate_in_1, 10000), Piece, Target) :-
    after_pass(Position, Passed),
    checkmates(Passed, Move),
    mover(Passed, Move, Piece),
    moves(Passed, Move, _Kind, _From, Target).
% @reason Piece threatens to check on Target and mate next move.
threat(Position, threat(Move, mate_in_2, 9990), Piece, Target) :-
    after_pass(Position, Passed),
    forces_mate(Passed, Move, 2),
    checks(Passed, Move),
    mover(Passed, Move, Piece),
    moves(Passed, Move, _Kind, _From, Target).
% @reason Piece threatens to win Target.
threat(Position, threat(Move, Idea, Gain), Piece, Target) :-
    threatened_capture(Position, Move, Idea, Gain, Piece, Target),
    \+ wins_less(Piece, Target, Gain).
% @reason Piece threatens to take Target, and to come out of the exchange ahead.
threat(Position, threat(Move, Idea, Gain), Piece, Target) :-
    threatened_capture(Position, Move, Idea, Gain, Piece, Target),
    wins_less(Piece, Target, Gain).
% @reason Piece threatens to queen on Target.
threat(Position, threat(Move, promotion, Gain), Piece, Target) :-
    after_pass(Position, Passed),
    promotes(Passed, Move, queen),
    \+ captures(Passed, Move, _Victim),
    exchange(Passed, Move, Gain),
    Gain > 0,
    mover(Passed, Move, Piece),
    moves(Passed, Move, pawn, _From, Target).
% @reason Piece threatens to fork Target.
threat(Position, threat(Move, fork, Gain), Piece, Target) :-
    after_pass(Position, Passed),
    attacks_two(Passed, Move),
    lands_safely(Passed, Move, Forker, Next),
    attacks_both(Next, Forker, First, Second, Gain),
    \+ checkmate(Next),
    \+ ( profits(Passed, Move, _Taken, AtOnce), AtOnce >= Gain ),
    \+ profits(Next, _Reply, _Victim, _Profit),
    mover(Passed, Move, Piece),
    Target = [First, Second].

% threatened_capture(+Position, -Move, -Idea, -Gain, -Piece, -Target)
%  After a pass, Piece would win Gain by taking Target with Move.
threatened_capture(Position, Move, Idea, Gain, Piece, Target) :-
    after_pass(Position, Passed),
    profits(Passed, Move, Target, Gain),
    mover(Passed, Move, Piece),
    (   can_be_taken(Passed, Move)
    ->  Idea = winning_exchange
    ;   Idea = hanging_piece
    ).

% wins_less(+Piece, +Target, +Gain)
%  Gain is not Target itself, but only what is left over when Piece, its equal, is traded for it.
wins_less(piece(_, Own, _), piece(_, Kind, _), Gain) :-
    \+ dearer(Kind, Own),
    worth(Kind, Worth),
    Gain < Worth.

%! gravest_threat(+Position, -Threat)
%  Threat is the greatest of the opponent's threats.
:- table gravest_threat/2.
gravest_threat(Position, Threat) :-
    findall(Each, threat(Position, Each), Threats),
    sort(3, @>=, Threats, [Threat|_]).

%! attacks_both(+Position, +Piece, -First, -Second, -Gain)
%  Piece threatens both First and Second, and the lesser of them is worth Gain.
%  @working
attacks_both(Position, Piece, First, Second, Gain) :-
    stake(Position, Piece, First, FirstStake),
    FirstStake > 0,
    First \= piece(_, pawn, _),
    stake(Position, Piece, Second, SecondStake),
    SecondStake > 0,
    outranks(First, Second),
    Gain is min(FirstStake, SecondStake).

%! can_be_taken(+Position, ?Move)
%  The piece that makes Move can be taken at once.
can_be_taken(Position, Move) :-
    lands(Position, Move, Piece, Next),
    captures(Next, _Reply, Piece).

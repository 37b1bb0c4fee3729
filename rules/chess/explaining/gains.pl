% Why a capture wins: the piece is unguarded, outnumbered, or guarded by one that dare not take.
%
% These rules explain material that is taken at once, and a piece that is offered and cannot be
% accepted. motifs.pl explains what takes longer. To take back is no gain, and is not called one.

:- discontiguous explain/5.

explain(Position, Move, Idea, Claim, Weight) :-
    \+ ( only_takes_back(Position, Move), is_retaking(Position, Move, _Piece, _Square) ),
    once(first_take(Position, Move, Victim, Claim, Weight)),
    once(taken_at_once(Idea, Position, Move, Victim)).

% first_take(+Position, +Move, -Victim, -Claim, -Weight)
%  Move itself takes Victim: for good, to make up for a loss, or as part of a give and take.
first_take(Position, Move, Victim, Claim, 1100) :-
    upshot(Position, Move, wins(_, _)),
    spoils(Position, Move, 1, Victim),
    claim_on(Position, Victim, Claim).
first_take(Position, Move, Victim, restores(Victim), 650) :-
    spoils(Position, Move, 1, Victim).
first_take(Position, Move, Victim, takes(Victim), 195) :-
    profits(Position, Move, Victim, _Gain),
    yield(Position, Move, Net),
    between(0, 9999, Net),
    once(( balance(Position, Move, _Ply, Won, State), State \== exchange )),
    Won > 0.

idea(Idea) :-
    member(Idea, [hanging_piece, hanging_pawn, winning_exchange, promotion]).

% only_takes_back(+Position, +Move)
%  Move ends an exchange, in which no more than a pawn is won on that square.
only_takes_back(Position, Move) :-
    owed(Position, Move, Owed),
    Owed > 0,
    exchange(Position, Move, Gain),
    Gain - Owed < 200.

% claim_on(+Position, +Spoils, -Claim)
%  Claim is that Spoils is won, or promotes if it is a pawn of the side to move.
claim_on(Position, Spoils, Claim) :-
    ( ours(Position, Spoils) -> Claim = promotes(Spoils) ; Claim = wins(Spoils) ).

%! taken_at_once(?Idea, +Position, +Move, +Victim)
%  Move wins Victim.

% @reason The pawn becomes a Kind on Square.
taken_at_once(promotion, Position, Move, _Victim) :-
    promotes(Position, Move, Kind),
    moves(Position, Move, pawn, _From, Square).
% @reason Piece takes Victim, and nothing can take back.
taken_at_once(Idea, Position, Move, Victim) :-
    is_free(Position, Move, Victim),
    mover(Position, Move, Piece),
    ( Victim = piece(_, pawn, _) -> Idea = hanging_pawn ; Idea = hanging_piece ).
% @reason Piece can take Victim, because Guard is pinned to Behind.
taken_at_once(pin, Position, Move, Victim) :-
    lands(Position, Move, Piece, Next),
    attacks(Next, Guard, Piece),
    pinned(Next, Guard, Pinner, Behind),
    Pinner \== Piece,
    \+ step(Position, Move, 2, _Taker, _Moved, Piece),
    \+ ( captures(Next, Reply, Piece), \+ mover(Next, Reply, Guard), safe(Next, Reply) ),
    \+ worth_more(Victim, Piece).
% @reason Piece takes Victim, which only seems to be guarded: nothing is able to take back.
taken_at_once(winning_exchange, Position, Move, Victim) :-
    \+ can_be_taken(Position, Move),
    mover(Position, Move, Piece),
    captures(Position, Move, Victim).
% @reason Piece takes Victim, which is worth more.
taken_at_once(winning_exchange, Position, Move, Victim) :-
    mover(Position, Move, Piece),
    worth_more(Victim, Piece).
% @reason Piece takes Victim, which is attacked more often than it is guarded.
taken_at_once(winning_exchange, Position, Move, Victim) :-
    profits(Position, Move, Victim, _Gain),
    mover(Position, Move, Piece).
% @reason Piece takes Victim, as Guard is overloaded: it cannot take back and still guard Duty.
taken_at_once(deflection, Position, Move, Victim) :-
    lands(Position, Move, Piece, Next),
    declined(Position, Move, Piece, Next, Capture),
    captures(Position, Move, Victim),
    mover(Next, Capture, Guard),
    along(Next, Capture, 2, Then, Blow),
    ( upshot(Then, Blow, mates(_)) ; upshot(Then, Blow, wins(_, _)) ),
    deserts(Next, Capture, Blow, Duty).
% @reason Piece takes Victim, and taking back is no good.
taken_at_once(winning_exchange, Position, Move, Victim) :-
    captures(Position, Move, Victim),
    lands(Position, Move, Piece, Next),
    declined(Position, Move, Piece, Next, _Capture).

%! worth_more(+Piece, +Other)
%  Piece is worth more than Other.
worth_more(piece(_, Kind, _), piece(_, Lesser, _)) :-
    dearer(Kind, Lesser).

% declined(+Position, +Move, ?Bait, -Next, -Capture)
%  After Move, Capture seems to win Bait or to take back, but the best defence leaves it alone.
declined(Position, Move, Bait, Next, Capture) :-
    after(Position, Move, Next),
    once(profits(Next, Capture, Bait, _Gain)),
    \+ step(Position, Move, 2, _Taker, _Moved, Bait).

% deserts(+Position, +Move, +Blow, -Duty)
%  The piece that makes Move gives up guarding Duty, the piece or the square that Blow then hits.
deserts(Position, Move, Blow, Duty) :-
    mover(Position, Move, Guard),
    lands(Position, Move, Moved, Next),
    moves(Next, Blow, _Kind, _From, Square),
    Moved \= piece(_, _, Square),
    controls(Position, Guard, Square),
    \+ controls(Next, Moved, Square),
    ( captures(Next, Blow, Ward) -> Duty = Ward ; Duty = Square ).

% A piece that seems to hang is the first thing that a pupil asks about.
explain(Position, Move, poisoned_piece, traps(Capture), Weight) :-
    declined(Position, Move, Bait, Next, Capture),
    exchange(Next, Capture, Tempting),
    ( captures(Position, Move, piece(_, Kind, _)) -> worth(Kind, Taken) ; Taken = 0 ),
    (   lands(Position, Move, Bait, Next)
    ->  ( Tempting > Taken ; upshot(Position, Move, wins(_, _)), \+ profits(Position, Move, _, _) )
    ;   Tempting >= Taken + 200
    ),
    \+ upshot(Position, Move, loses(_, _)),
    \+ upshot(Position, Move, mated(_)),
    once(poisoned_piece(Position, Move, Bait, Next, Capture)),
    (   under_fire(Position, Bait),
        \+ upshot(Next, Capture, mated(_)),
        \+ mover(Position, Move, Bait)
    ->  Weight = 70
    ;   bait_weight(Position, Move, Tempting - Taken, Weight)
    ).

% bait_weight(+Position, +Move, +Offered, -Weight)
%  The more is Offered by Move, the more Weight has the reason why it cannot be taken.
bait_weight(Position, Move, Offered, Weight) :-
    (   upshot(Position, Move, mates(_))
    ->  Weight = 400
    ;   Offered >= 500
    ->  Weight = 1150
    ;   ( Offered >= 200 ; upshot(Position, Move, wins(_, _)) )
    ->  Weight = 350
    ;   Weight = 52
    ).

%! poisoned_piece(+Position, +Move, +Bait, +Next, +Capture)
%  After Move, it does not pay to take Bait.

% @reason For Other, taking on Square runs into mate: Line.
poisoned_piece(_Position, Move, piece(_, _, Square), Next, Capture) :-
    turn(Next, Other),
    upshot(Next, Capture, mated(Moves)),
    Moves =< 4,
    Plies is 2 * Moves,
    line_to(Next, Capture, Plies, Sequel),
    Line = line([Move|Sequel]).
% @reason For Other, taking on Square does not work: Line wins Material.
poisoned_piece(Position, Move, piece(_, _, Square), Next, Capture) :-
    turn(Next, Other),
    upshot(Next, Capture, loses(_, Plies)),
    Plies =< 6,
    owed(Position, Move, 0),
    line_to(Next, Capture, Plies, Sequel),
    Line = line([Move|Sequel]),
    Material = material([], [Move|Sequel]).
% @reason For Other, taking on Square lets the attack through: Line.
poisoned_piece(_Position, Move, piece(_, _, Square), Next, Capture) :-
    turn(Next, Other),
    along(Next, Capture, 2, Then, Blow),
    attack_follows(Then, Blow, Plies),
    line_to(Then, Blow, Plies, Sequel),
    Line = line([Move, Capture|Sequel]).

explain(Position, Move, recapture, restores(Square), 700) :-
    only_takes_back(Position, Move),
    \+ upshot(Position, Move, mates(_)),
    captures(Position, Move, piece(_, _, Square)),
    once(taken_back(Position, Move, Square)).

%! taken_back(+Position, +Move, +Square)
%  Move takes back on Square.

% @reason Piece takes back on Square, and material is level.
taken_back(Position, Move, Square) :-
    is_retaking(Position, Move, Piece, Square),
    material_lead(Position, Lead),
    yield(Position, Move, Gain),
    Lead + Gain =:= 0,
    exchange(Position, Move, Gain).
% @reason Piece takes back on Square.
taken_back(Position, Move, Square) :-
    is_retaking(Position, Move, Piece, Square).
% @reason Piece takes Victim, and once the trades are over the missing Kind is back.
taken_back(Position, Move, _Square) :-
    \+ played(Position, 1, _Last, _From, _To),
    upshot(Position, Move, regains(_, Plies)),
    Plies > 1,
    captures(Position, Move, Victim),
    mover(Position, Move, Piece),
    ( Victim = piece(_, Kind, _), \+ light_piece(Kind) -> true ; Kind = piece ).

% is_retaking(+Position, +Move, -Piece, +Square)
%  Piece takes back on Square. A piece that gives check has just moved, even if that is not known.
is_retaking(Position, Move, Piece, Square) :-
    (   played(Position, 1, _Last, _From, _To)
    ->  takes_back(Position, Move)
    ;   checker(Position, piece(_, _, Square))
    ),
    mover(Position, Move, Piece).

% @reason The order matters: this comes first, and Rival can follow.
explain(Position, Move, move_order, prepares(Other), 400) :-
    questioned(Position, Other),
    along(Position, Move, 3, _Before, Other),
    once(( checks(Position, Move) ; captures(Position, Move, _Victim) )),
    \+ along(Position, Other, 3, _Then, Move),
    along(Position, Move, 2, _Next, Reply),
    Rival = later([Move, Reply], Other).

explain(Position, Move, desperado, positional, 240) :-
    best_move(Position, Move),
    \+ only_takes_back(Position, Move),
    upshot(Position, Move, loses(_, Plies)),
    Plies =< 4,
    score(Position, Move, Score),
    Score < 0,
    along(Position, Move, 2, Next, Reply),
    prey(Next, Reply, Lost),
    traced_back(Position, Move, 1, Lost, 0, Doomed),
    under_fire(Position, Doomed),
    once(cuts_losses(Position, Move, Doomed)).

%! cuts_losses(+Position, +Move, +Doomed)
%  Doomed cannot be saved, and Move makes the best of it.

% @reason Doomed cannot well be saved, so it takes Victim first.
cuts_losses(Position, Move, Doomed) :-
    mover(Position, Move, Doomed),
    captures(Position, Move, Victim),
    worth_more(Doomed, Victim).
% @reason Other and Doomed are both attacked, so one of them has to be let go.
cuts_losses(Position, Move, Doomed) :-
    mover(Position, Move, Other),
    Other \== Doomed,
    under_fire(Position, Other).

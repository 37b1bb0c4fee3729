% How a move loses material or the game: the habit of thought that would have caught it.
%
% The reply is explained as any good move is. These rules say why it has become possible: a
% threat was overlooked, a guard left its post, a line was opened, a piece went to a bad square.

:- discontiguous criticise/5.

%! difference(+Position, +Move, +Better, -Kinds)
%  Move is worse than Better in the ways that Kinds lists.
%  It allows a loss that Better avoids, or misses a gain that Better makes. If it does both,
%  and one is twice the other, only that one is told.
difference(Position, Move, Better, Kinds) :-
    gain_and_loss(Position, Move, Gain, Loss),
    gain_and_loss(Position, Better, BetterGain, BetterLoss),
    Allowed is Loss - BetterLoss,
    Missed is BetterGain - Gain,
    findall(Kind,
            (   Allowed > 0, Allowed * 2 > Missed, Kind = allows
            ;   Missed > 0, Missed * 2 > Allowed, Kind = misses
            ),
            Kinds).

criticise(Position, Move, Idea, Claim, 1000) :-
    along(Position, Move, 2, Next, Reply),
    (   upshot(Position, Move, mated(_))
    ->  their_king(Next, Prey), Claim = mated
    ;   upshot(Position, Move, loses(_, _)),
        prey(Next, Reply, Prey),
        traced_back(Position, Move, 1, Prey, 0, Was),
        ( ours(Position, Was) -> Claim = loses(Was) ; Claim = positional )
    ),
    \+ ( rival(Position, Move, Position, Better), difference(Position, Move, Better, [misses]) ),
    once(fault(Idea, Position, Move, Next, Reply, Prey)).

idea(Idea) :-
    member(Idea, [ ignores_threat, leaves_unguarded, opens_line, blocks_guard, cuts_off_retreat,
                   walks_into_tactic, bad_capture
                 ]).

%! fault(?Idea, +Position, +Move, +Next, +Reply, +Prey)
%  Move lets Reply get at Prey.

% @reason Victim was guarded, and Piece is worth more.
fault(bad_capture, Position, Move, Next, Reply, Prey) :-
    captures(Position, Move, Victim),
    lands(Position, Move, Prey, Next),
    captures(Next, Reply, Prey),
    mover(Position, Move, Piece),
    worth_more(Piece, Victim),
    guards(Position, _Guard, Victim).
% @reason Piece is not safe on Square.
fault(hangs_piece, Position, Move, Next, Reply, Piece) :-
    lands(Position, Move, Piece, Next),
    captures(Next, Reply, Piece),
    Piece = piece(_, _, Square).
% @reason It leaves Victim under attack.
fault(ignores_threat, Position, _Move, Next, Reply, _Prey) :-
    profits(Next, Reply, Victim, _Gain),
    \+ upshot(Next, Reply, mates(_)),
    mover(Next, Reply, Attacker),
    threatens(Position, Attacker, Victim).
% @reason It does not meet the opponent's threat.
fault(ignores_threat, Position, Move, Next, Reply, Prey) :-
    after_pass(Position, Passed),
    moves(Passed, Reply, _Kind, _From, _To),
    strikes_soon(Passed, Reply, Gain),
    traced_back(Position, Move, 1, Prey, 0, Was),
    prey(Passed, Reply, Was),
    yield(Next, Reply, Now),
    Gain * 2 > Now.
% @reason Piece was needed to guard Duty.
fault(leaves_unguarded, Position, Move, _Next, Reply, _Prey) :-
    deserts(Position, Move, Reply, Duty),
    mover(Position, Move, Piece),
    Piece \= piece(_, king, _),
    \+ safe_anyway(Position, Reply).
% @reason Piece was shielding Prey from Attacker.
fault(opens_line, Position, Move, Next, Reply, Prey) :-
    mover(Position, Move, Piece),
    captures(Next, Reply, Prey),
    mover(Next, Reply, Attacker),
    lined_up(Position, Attacker, Piece, Prey).
% @reason Piece was keeping Attacker from Square.
fault(opens_line, Position, Move, Next, Reply, _Prey) :-
    mover(Position, Move, Piece),
    mover(Next, Reply, Attacker),
    Attacker \= piece(_, pawn, _),
    moves(Next, Reply, _Kind, _From, Square),
    attacks(Position, Attacker, Piece),
    \+ controls(Position, Attacker, Square).
% @reason Piece gets in the way of Guard, which was guarding Duty.
fault(blocks_guard, Position, Move, Next, Reply, _Prey) :-
    lands(Position, Move, Piece, Next),
    moves(Next, Reply, _Kind, _From, Square),
    Piece = piece(Side, _, _),
    Guard = piece(Side, _, _),
    controls(Position, Guard, Square),
    guards(Next, Guard, Piece),
    \+ controls(Next, Guard, Square),
    ( captures(Next, Reply, Ward) -> Duty = Ward ; Duty = Square ).
% @reason Piece cuts off the retreat of Prey.
fault(cuts_off_retreat, Position, Move, Next, Reply, Prey) :-
    lands(Position, Move, Piece, Next),
    guards(Next, Prey, Piece),
    \+ captures(Next, Reply, Prey),
    (   Prey = piece(_, king, _)
    ->  checkmates(Next, Reply), \+ captures(Position, Move, _Victim)
    ;   is_hunted_down(Next, Reply, Prey),
        Piece = piece(_, _, Square),
        controls(Position, Prey, Square),
        \+ stands(Position, piece(_, _, Square))
    ).
% @reason On Square, Piece has no way back.
fault(walks_into_tactic, Position, Move, Next, Reply, Piece) :-
    lands(Position, Move, Piece, Next),
    Piece = piece(_, _, Square),
    is_hunted_down(Next, Reply, Piece).
% @reason Piece was needed to guard Prey.
fault(leaves_unguarded, Position, Move, Next, Reply, Prey) :-
    mover(Position, Move, Piece),
    guards(Position, Piece, Prey),
    Prey \= piece(_, king, _),
    \+ guards(Next, _Guard, Prey),
    step(Next, Reply, _Ply, _Taker, _Moved, Prey).
% @reason On Square, Piece stands in line with Other.
fault(walks_into_tactic, Position, Move, Next, Reply, Prey) :-
    lands(Position, Move, Piece, Next),
    Piece = piece(Side, _, Square),
    Other = piece(Side, _, _),
    lands(Next, Reply, Attacker, Then),
    ( lined_up(Then, Attacker, Piece, Other) ; lined_up(Then, Attacker, Other, Piece) ),
    memberchk(Prey, [Piece, Other]),
    \+ memberchk(piece(_, pawn, _), [Piece, Other]),
    \+ upshot(Next, Reply, mates(_)).
% @reason On Square, Piece becomes a target.
fault(walks_into_tactic, Position, Move, Next, Reply, Prey) :-
    lands(Position, Move, Piece, Next),
    Piece = piece(Side, Kind, Square),
    \+ memberchk(Kind, [pawn, king]),
    after(Next, Reply, Then),
    threatens(Then, piece(Other, _, _), Piece),
    opponent(Side, Other),
    ( Prey == Piece ; step(Next, Reply, 2, Piece, _Moved, _Victim) ),
    \+ upshot(Next, Reply, mates(_)).

% is_hunted_down(+Position, +Move, +Prey)
%  The line of Move traps Prey.
is_hunted_down(Position, Move, Prey) :-
    blows(Position, Move, Blows),
    memberchk(blow(trapped_piece, _Ply, Prey, _, _, _, _, _), Blows).

% safe_anyway(+Position, +Reply)
%  Reply, which takes nothing, could be played without loss before the move too.
safe_anyway(Position, Reply) :-
    after_pass(Position, Passed),
    \+ captures(Passed, Reply, _Victim),
    safe(Passed, Reply).

% @reason Piece takes Supporter, without which there is no Blow.
explain(Position, Move, stops_reply, removes(Supporter), 600) :-
    questioned(Position, Worse),
    along(Position, Worse, 2, Allowed, Reply),
    checkmates(Allowed, Reply),
    captures(Position, Move, Supporter),
    \+ mover(Allowed, Reply, Supporter),
    without(Allowed, Supporter, Rest),
    \+ checkmates(Rest, Reply),
    mover(Position, Move, Piece),
    Blow = later([Worse], Reply).

% What the pupil most wants to know of the better move is what becomes of the reply.
explain(Position, Move, stops_reply, answers(Reply), 190) :-
    questioned(Position, Worse),
    along(Position, Worse, 2, Allowed, Reply),
    \+ in_check(Allowed),
    strikes_soon(Allowed, Reply, _Gain),
    \+ checkmates(Allowed, Reply),
    after(Position, Move, Next),
    mover(Allowed, Reply, Attacker),
    mover(Next, Reply, Attacker),
    \+ step(Position, Worse, 2, _Taker, piece(_, _, Square), piece(_, _, Square)),
    \+ along(Position, Move, 2, Next, Reply),
    along(Next, Reply, 2, Then, Answer),
    strikes_soon(Then, Answer, Loss),
    Loss >= 200,
    stops_reply(Move, Next, Reply).

%! stops_reply(+Move, +Next, +Reply)
%  Move has an answer to Reply.

% @reason Blow would then run into Danger.
stops_reply(Move, Next, Reply) :-
    along(Next, Reply, 2, Then, Answer),
    Blow = later([Move], Reply),
    blow_told(Then, [Move, Reply], Answer, Danger).

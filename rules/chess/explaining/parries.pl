% Meeting a threat, or a check.
%
% A threat is what a side would do if it could move again. The search is asked, so only a threat
% that wins material or mates against the best defence is one. A move meets it in one of a few
% ways, and the way is found by asking what has become of the threatened move.

:- discontiguous explain/5.

%! real_threat(+Position, -Blow, -Gain)
%  The opponent threatens Blow, which would win Gain. A mate counts as 10000.
real_threat(Position, Blow, Gain) :-
    searched_threat(Position, Found),
    Found = Blow-Gain.

% searched_threat(+Position, -Threat)
%  Threat is a Blow-Gain pair. The plainest blow is tried first, as the search may prefer to wait.
:- table searched_threat/2.
searched_threat(Position, Blow-Gain) :-
    after_pass(Position, Passed),
    best_move(Passed, Best),
    once(( (   \+ upshot(Passed, Best, mates(_)),
               gravest_threat(Position, threat(Blow, _Idea, _Stake)),
               moves(Passed, Blow, _Kind, _From, _To),
               score(Passed, Best, Most),
               score(Passed, Blow, Score),
               Score > Most - 150
           ;   Blow = Best
           ),
           strikes_soon(Passed, Blow, Gain),
           is_clear_cut(Passed, Blow)
         )).

% is_clear_cut(+Position, +Blow)
%  Blow mates, is forcing, or is a tactic with a name. A small search is often wrong about the rest.
is_clear_cut(Position, Blow) :-
    once((   upshot(Position, Blow, mates(_))
         ;   captures(Position, Blow, _Victim)
         ;   checks(Position, Blow)
         ;   promotes(Position, Blow, _Kind)
         ;   blows(Position, Blow, [blow(Idea, 1, _, _, _, _, _, _)|_]),
             Idea \== winning_attack
         )).

% strikes_soon(+Position, +Blow, -Gain)
%  Blow wins Gain, or mates, soon enough for a player to see it coming.
strikes_soon(Position, Blow, Gain) :-
    upshot(Position, Blow, Upshot),
    (   Upshot = mates(Moves)
    ->  Moves =< 4, Gain = 10000
    ;   Upshot = wins(Gain, Plies),
        ( Gain >= 200 -> Plies =< 5 ; Plies =< 3 )
    ).

% blow_told(+Position, +Lead, +Blow, -Words)
%  Words name Blow, a move of the Position that Lead reaches, and what it would do.
%  A small search may be wrong about which piece a longer line costs, so that is not said.
blow_told(Position, Lead, Blow, Words) :-
    upshot(Position, Blow, Upshot),
    (   Upshot = mates(Moves)
    ->  Words = mating(Lead, Blow, Moves)
    ;   Upshot = wins(Gain, _), Gain < 200, is_crushing(Position, Blow)
    ->  Words = crushing(Lead, Blow)
    ;   Upshot = wins(_, Plies), ( Plies =< 2 ; Plies == 3, checks(Position, Blow) )
    ->  line_to(Position, Blow, Plies, Line),
        Words = winning(Lead, Line)
    ;   Upshot = wins(_, _)
    ->  Words = gaining(Lead, Blow)
    ;   Words = later(Lead, Blow)
    ).

% is_crushing(+Position, +Blow)
%  Blow scores far more than the material on the board, or any pawn that it takes, accounts for.
is_crushing(Position, Blow) :-
    score(Position, Blow, Score),
    material_lead(Position, Lead),
    Score >= max(Lead, 0) + 450.

% prey(+Position, +Blow, -Prey)
%  Blow is after Prey: the piece that it wins, or the king.
prey(Position, Blow, Prey) :-
    (   spoils(Position, Blow, Ply, Victim)
    ->  Previous is Ply - 1,
        traced_back(Position, Blow, Previous, Victim, 0, Prey)
    ;   upshot(Position, Blow, mates(_)),
        their_king(Position, Prey)
    ).

explain(Position, Move, Idea, stops(Blow), Weight) :-
    real_threat(Position, Blow, Gain),
    \+ ( only_takes_back(Position, Move), takes_back(Position, Move) ),
    bears_out(Position, Move, stops(Blow)),
    after_pass(Position, Passed),
    prey(Passed, Blow, Prey),
    blow_told(Passed, [pass], Blow, Danger),
    once(parry(Position, Move, Blow, Prey, Danger)),
    ( captures(Passed, Blow, Prey) -> Idea = save_piece ; Idea = defensive_move ),
    Weight is 200 + min(Gain, 700) // 2.

% A threat may also be left standing, and answered by one that is as great.
% @reason Piece leaves Prey where it is, and answers with an attack on Target.
explain(Position, Move, counterattack, stops(Blow), Weight) :-
    real_threat(Position, Blow, Gain),
    under_attack(Position, Blow, Prey, _Attacker),
    \+ captures(Position, Move, _Victim),
    lands(Position, Move, Piece, Next),
    profits(Next, Blow, Prey, _Stake),
    once(( threatens(Next, Piece, Target),
           \+ worth_more(Prey, Target),
           Target \= piece(_, king, _)
         )),
    \+ step(Position, Move, 2, _Taker, _Moved, Prey),
    Weight is 201 + min(Gain, 700) // 2.

% A threat is stopped if the line loses half of what it would have cost, at most.
bears_out(Position, Move, stops(Blow)) :-
    after_pass(Position, Passed),
    strikes_soon(Passed, Blow, Gain),
    gain_and_loss(Position, Move, _Taken, Loss),
    Loss * 2 =< Gain,
    \+ ( along(Position, Move, 2, _Next, Blow),
         prey(Passed, Blow, Prey),
         falls(Position, Move, Prey, _Ply),
         \+ safe_to_lose(Position, Move, Prey)
       ).

% safe_to_lose(+Position, +Move, +Prey)
%  Prey is taken after Move, but that is now a fair trade.
safe_to_lose(Position, Move, Prey) :-
    falls(Position, Move, Prey, Ply),
    step(Position, Move, Ply, Taker, _Moved, _Victim),
    \+ worth_more(Prey, Taker),
    Following is Ply + 1,
    along(Position, Move, Following, Before, Step),
    takes_back(Before, Step).

%! parry(+Position, +Move, +Blow, +Prey, +Danger)
%  Move meets the threat of Danger.

% @reason That also ends the threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    first_take(Position, Move, Victim, _Claim, Weight),
    Weight > 600,
    ( checks(Position, Move) -> striker(Position, Blow, Victim) ; true ).
% @reason Prey was attacked by Attacker, and takes it first.
parry(Position, Move, Blow, Prey, _Danger) :-
    under_attack(Position, Blow, Prey, Attacker),
    mover(Position, Move, Prey),
    captures(Position, Move, Attacker).
% @reason Piece takes Attacker, which ends the threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    striker(Position, Blow, Attacker),
    captures(Position, Move, Attacker),
    mover(Position, Move, Piece).
% @reason Piece takes Supporter, and without it there is no threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    captures(Position, Move, Supporter),
    after_pass(Position, Passed),
    \+ ( captures(Passed, Blow, Piece), mover(Position, Move, Piece) ),
    without(Passed, Supporter, Rest),
    strikes_soon(Passed, Blow, Gain),
    \+ ( strikes_soon(Rest, Blow, Left), Left >= Gain ),
    mover(Position, Move, Piece).
% @reason Prey was attacked by Attacker, and is traded off before it can be lost.
parry(Position, Move, Blow, Prey, _Danger) :-
    under_attack(Position, Blow, Prey, Attacker),
    mover(Position, Move, Prey),
    captures(Position, Move, _Victim),
    step(Position, Move, 2, _Taker, piece(_, _, Square), _),
    moves(Position, Move, _Kind, _From, Square).
% @reason Prey was attacked by Attacker, and gets away with check.
parry(Position, Move, Blow, Prey, _Danger) :-
    under_attack(Position, Blow, Prey, Attacker),
    mover(Position, Move, Prey),
    checks(Position, Move).
% @reason Prey was attacked by Attacker, and moves out of danger.
parry(Position, Move, Blow, Prey, _Danger) :-
    under_attack(Position, Blow, Prey, Attacker),
    mover(Position, Move, Prey).
% @reason Piece was attacked by Attacker, and moves away.
parry(Position, Move, Blow, _Prey, _Danger) :-
    mover(Position, Move, Piece),
    under_attack(Position, Blow, Piece, Attacker).
% @reason The king steps away from the threat of Danger.
parry(Position, Move, _Blow, King, Danger) :-
    King = piece(_, king, _),
    mover(Position, Move, King).
% @reason Piece blocks the way of Attacker, which stops the threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    striker(Position, Blow, Attacker),
    lands(Position, Move, Piece, Next),
    \+ in_check(Next),
    \+ moves(Next, Blow, _, _, _),
    attacks(Next, Attacker, Piece),
    goal_of(Position, Blow, Square),
    \+ controls(Next, Attacker, Square).
% @reason Piece pins Attacker to Behind, which stops the threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    striker(Position, Blow, Attacker),
    lands(Position, Move, Piece, Next),
    pinned(Next, Attacker, Piece, Behind).
% @reason Guard now guards Ward, which meets the threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    goal_of(Position, Blow, Square),
    newly_controls(Position, Move, Guard, Square),
    \+ ( captures(Position, Move, _Victim), step(Position, Move, 2, _Taker, _Moved, Guard) ),
    Occupant = piece(_, _, Square),
    ( ours(Position, Occupant) -> Ward = Occupant ; Ward = Square ).
% @reason Piece cuts Supporter off from Square, which stops the threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    goal_of(Position, Blow, Square),
    lands(Position, Move, Piece, Next),
    theirs(Position, Supporter),
    \+ striker(Position, Blow, Supporter),
    controls(Position, Supporter, Square),
    attacks(Next, Supporter, Piece),
    \+ controls(Next, Supporter, Square).
% @reason That frees Guard from its pin, which meets the threat of Danger.
parry(Position, Move, Blow, _Prey, Danger) :-
    goal_of(Position, Blow, Square),
    ours(Position, Guard),
    controls(Position, Guard, Square),
    pinned(Position, Guard, _Pinner, _Behind),
    after(Position, Move, Next),
    stands(Next, Guard),
    \+ pinned(Next, Guard, _, _).
% @reason Piece gives the king room, which meets the threat of Danger.
parry(Position, Move, _Blow, King, Danger) :-
    King = piece(_, king, _),
    mover(Position, Move, Piece),
    guards(Position, King, Piece),
    \+ checks(Position, Move).
% @reason Piece steps away from the threat of Danger.
parry(Position, Move, Blow, Prey, Danger) :-
    mover(Position, Move, Piece),
    after_pass(Position, Passed),
    lands(Passed, Blow, Attacker, Then),
    \+ captures(Passed, Blow, Prey),
    ( threatens(Then, Attacker, Piece) ; lined_up(Then, Attacker, _Front, Piece) ).
% @reason That meets the threat of Danger: the answer would now be Answer.
parry(Position, Move, Blow, _Prey, Danger) :-
    after(Position, Move, Next),
    moves(Next, Blow, _Kind, _From, _To),
    \+ strikes_soon(Next, Blow, _Gain),
    score(Position, Move, Ours),
    score(Next, Blow, Theirs),
    ( Theirs =< -Ours - 60 ; \+ captures(Next, Blow, _Victim) ),
    along(Next, Blow, 2, _Then, Step),
    Answer = later([Move, Blow], Step).
% @reason Piece gets in a check first, and the threat of Danger is then met with Answer.
parry(Position, Move, Blow, _Prey, Danger) :-
    checks(Position, Move),
    mover(Position, Move, Piece),
    striker(Position, Blow, Attacker),
    step(Position, Move, 3, _Taker, _Moved, Attacker),
    line_to(Position, Move, 3, [_, Reply, Step]),
    Answer = later([Move, Reply], Step).

% striker(+Position, +Blow, -Attacker)
%  Attacker is the enemy piece that would make Blow.
striker(Position, Blow, Attacker) :-
    after_pass(Position, Passed),
    mover(Passed, Blow, Attacker).

% goal_of(+Position, +Blow, -Square)
%  The opponent's Blow would go to Square.
goal_of(Position, Blow, Square) :-
    after_pass(Position, Passed),
    moves(Passed, Blow, _Kind, _From, Square).

% under_attack(+Position, +Blow, +Prey, -Attacker)
%  Attacker would simply take Prey with Blow.
under_attack(Position, Blow, Prey, Attacker) :-
    after_pass(Position, Passed),
    captures(Passed, Blow, Prey),
    mover(Passed, Blow, Attacker).

%! newly_controls(+Position, +Move, ?Piece, ?Square)
%  After Move, Piece bears on Square, which it did not before.
newly_controls(Position, Move, Piece, Square) :-
    turn(Position, Side),
    Piece = piece(Side, _, _),
    lands(Position, Move, Moved, Next),
    controls(Next, Piece, Square),
    \+ ( ours(Position, piece(_, _, Square)), moves(Position, Move, _Kind, Square, _To) ),
    ( Piece == Moved -> mover(Position, Move, Was) ; Was = Piece ),
    \+ controls(Position, Was, Square).

explain(Position, Move, escape_check, answers_check(Way), 215) :-
    checker(Position, Checker),
    \+ captures(Position, Move, Checker),
    \+ move_count(Position, 1),
    ( moves(Position, Move, king, _From, _To) -> Way = flight ; Way = block ),
    once(way_out(Position, Move, Checker)).

%! way_out(+Position, +Move, +Checker)
%  Move answers the check from Checker.

% @reason Piece blocks the check, and attacks Checker in return.
way_out(Position, Move, Checker) :-
    lands(Position, Move, Piece, Next),
    Piece \= piece(_, king, _),
    attacks(Next, Piece, Checker).
% @reason Piece blocks the check, so that the king can still castle.
way_out(Position, Move, _Checker) :-
    mover(Position, Move, Piece),
    Piece = piece(Side, Kind, _),
    Kind \== king,
    may_castle(Position, Side, _Wing).
% @reason Piece blocks the check from Checker.
way_out(Position, Move, Checker) :-
    mover(Position, Move, Piece),
    Piece \= piece(_, king, _).
% @reason The king gets out of check, and attacks Target as it goes.
way_out(Position, Move, _Checker) :-
    lands(Position, Move, King, Next),
    threatens(Next, King, Target).
% @reason The king steps out of check, to a square where no other check can follow safely.
way_out(Position, Move, _Checker) :-
    after(Position, Move, Next),
    \+ ( checks(Next, Again), safe(Next, Again) ).

% Where several moves would do the same job, the point is what goes wrong with the others.
explain(Position, Move, safe_choice, avoids(Other), 210) :-
    \+ questioned(Position, _Move),
    gain_and_loss(Position, Move, _Gain, Ours),
    once(( (   rival(Position, Move, Position, Other)
           ;   captures(Position, Move, Victim), captures(Position, Other, Victim), Other \== Move
           ),
           same_job(Position, Move, Other),
           safe(Position, Other),
           along(Position, Other, 2, Next, Reply),
           \+ ( lands(Position, Other, Piece, Next), captures(Next, Reply, Piece) ),
           strikes_soon(Next, Reply, Loss),
           Ours < Loss,
           score(Position, Move, Score),
           score(Position, Other, Less),
           Score >= Less + 50
         )),
    blow_told(Next, [Other], Reply, Danger),
    once(safe_choice(Position, Move, later([], Other), Danger)).

%! safe_choice(+Position, +Move, +Rival, +Danger)
%  Move does the job of Rival, which would allow Danger.

% @reason This is the safe way out of check: Rival would allow Danger.
safe_choice(Position, _Move, Rival, Danger) :-
    in_check(Position).
% @reason This is the right way to take: Rival would allow Danger.
safe_choice(Position, Move, Rival, Danger) :-
    captures(Position, Move, _Victim),
    Rival = later([], Other),
    captures(Position, Other, _Same).
% @reason The square matters: Rival would allow Danger.
safe_choice(Position, Move, Rival, Danger) :-
    \+ captures(Position, Move, _Victim).

% @reason This is the only answer to the check that does not lose material or worse.
explain(Position, Move, safe_choice, avoids(Other), 205) :-
    in_check(Position),
    \+ questioned(Position, _Move),
    best_move(Position, Move),
    yield(Position, Move, Net),
    Net >= 0,
    best_move_but(Position, Move, Other),
    yield(Position, Other, Loss),
    Loss =< -200.

% same_job(+Position, +Move, +Other)
%  Both moves answer a check, take the same piece, or take the same piece out of danger.
same_job(Position, Move, Other) :-
    (   in_check(Position)
    ;   captures(Position, Move, Victim), captures(Position, Other, Victim)
    ;   mover(Position, Move, Piece), mover(Position, Other, Piece), under_fire(Position, Piece)
    ).

% Counting a move through: I go there, they find their best reply, I follow up.
%
% A pattern on the board only hints at a tactic. The count says whether it works, and
% for how much. It stops after the second move of one's own, when whatever hangs is
% taken as lost. A follow-up is mate(Move), take(Move, Victim), queen(Move),
% check(Move, Victim) or rest.
%
% The steps of the count have plain comments, which keeps them out of proofs.

%! nets(+Position, ?Move, -Net)
%  Move comes out Net centipawns ahead against the best reply.
nets(Position, Move, Net) :-
    main_line(Position, Move, _Reply, Net).

%! mating(+Gain)
%  Gain is more than any material is worth.
mating(Gain) :-
    Gain > 5000.

% main_line(+Position, ?Move, -Reply, -Net)
%  Reply is the best answer to Move, and leaves it Net ahead. It is none if any will do.
main_line(Position, Move, Reply, Net) :-
    after(Position, Move, Next),
    best_reply(Position, Move, Next, Best),
    Best = Net-Reply.

% best_reply(+Position, +Move, +Next, -Best)
%  Best is the Net-Reply pair for Move. In check every reply is tried. Otherwise the
%  sharp ones are, and then the quiet ones for as long as a threat still stands.
:- table best_reply/4.
best_reply(Position, Move, Next, Net-Reply) :-
    material_taken(Position, Move, Taken),
    (   in_check(Next)
    ->  findall(Each, (profits(Next, Each, _, _) ; any_reply(Next, Each)), Replies),
        worst_reply(Replies, Next, far, 10000-none, Left-Reply)
    ;   new_threat(Position, Taken, Next, Threat, Plan),
        findall(Each, sharp_reply(Next, Each), Sharp),
        ( Taken > 0 -> Sight = far ; Sight = near ),
        worst_reply(Sharp, Next, Sight, Threat-none, SoFar),
        parried(Next, Plan, Sight, SoFar, Left-Reply)
    ),
    Net is Taken + Left.

% new_threat(+Position, +Taken, +Next, -Gain, -Plan)
%  Plan would win Gain if the opponent did nothing.
%  A quiet move gets no credit for a blow that could have been struck at once.
new_threat(Position, Taken, Next, Gain, Plan) :-
    after_pass(Next, Passed),
    findall(Won-Each,
            ( follow_up(Passed, near, Won, Each),
              \+ ( Taken =:= 0, already_on(Position, Each) )
            ),
            Plans),
    max_member(Gain-Plan, Plans).

% already_on(+Position, +Plan)
%  Plan needs no preparing.
already_on(Position, take(Move, Victim)) :-
    profits(Position, Move, Victim, _Gain).
already_on(Position, mate(_Move)) :-
    checkmates(Position, _Mate).
already_on(Position, queen(Move)) :-
    safe(Position, Move).

% material_taken(+Position, +Move, -Worth)
%  Move adds Worth to its side's lead, by capturing or promoting.
material_taken(Position, Move, Worth) :-
    (   captures(Position, Move, piece(_, Kind, _))
    ->  worth(Kind, Captured)
    ;   Captured = 0
    ),
    (   atom_length(Move, 5),
        promotes(Position, Move, New)
    ->  worth(New, Promoted),
        Worth is Captured + Promoted - 100
    ;   Worth = Captured
    ).

% sharp_reply(+Position, -Reply)
%  Reply wins something, queens or checks.
sharp_reply(Position, Reply) :-
    profits(Position, Reply, _Victim, _Gain).
sharp_reply(Position, Reply) :-
    promotes(Position, Reply, queen).
sharp_reply(Position, Reply) :-
    checks(Position, Reply).

% any_reply(+Position, -Reply)
%  Reply is a legal move.
any_reply(Position, Reply) :-
    moves(Position, Reply, _Kind, _From, _To).

% parried(+Position, +Plan, +Sight, +SoFar, -Least)
%  Least is what is left of Plan after the best defence. A threatened piece tries to
%  get away before anything else is tried.
parried(Position, Plan, Sight, Gain-Reply, Least) :-
    (   Gain =< 0
    ->  Least = Gain-Reply
    ;   findall(Each, (flight_from(Position, Plan, Each) ; any_reply(Position, Each)), Defences),
        worst_down_to_nothing(Defences, Position, Sight, Gain-Reply, Least)
    ).

% flight_from(+Position, +Plan, -Reply)
%  Reply moves the piece that Plan would take.
flight_from(Position, take(_Move, piece(_, Kind, From)), Reply) :-
    moves(Position, Reply, Kind, From, _To).

% worst_down_to_nothing(+Replies, +Position, +Sight, +SoFar, -Least)
%  Least is what Replies leave of a threat. One that leaves nothing is enough.
worst_down_to_nothing([], _Position, _Sight, Least, Least).
worst_down_to_nothing([Reply|Replies], Position, Sight, SoFar, Least) :-
    reply_tried(Reply, Position, Sight, SoFar, Gain-Best),
    (   Gain =< 0
    ->  Least = Gain-Best
    ;   worst_down_to_nothing(Replies, Position, Sight, Gain-Best, Least)
    ).

% worst_reply(+Replies, +Position, +Sight, +SoFar, -Least)
%  Least is the Gain-Reply pair that leaves us least.
worst_reply([], _Position, _Sight, Least, Least).
worst_reply([Reply|Replies], Position, Sight, SoFar, Least) :-
    reply_tried(Reply, Position, Sight, SoFar, Lower),
    worst_reply(Replies, Position, Sight, Lower, Least).

% reply_tried(+Reply, +Position, +Sight, +SoFar, -Least)
%  Least is SoFar, unless Reply leaves us less.
reply_tried(Reply, Position, Sight, Gain-Best, Least) :-
    material_taken(Position, Reply, Lost),
    after(Position, Reply, Then),
    (   follow_up(Then, Sight, Won, _Plan),
        Won - Lost >= Gain
    ->  Least = Gain-Best
    ;   best_follow_up(Then, Sight, Most, _Best),
        Left is Most - Lost,
        Least = Left-Reply
    ).

% best_follow_up(+Position, +Sight, -Gain, -Plan)
%  Plan is the best way to go on, and wins Gain.
best_follow_up(Position, Sight, Gain, Plan) :-
    (   checkmates(Position, Move)
    ->  Gain-Plan = 9000-mate(Move)
    ;   findall(Won-Each, follow_up(Position, Sight, Won, Each), Plans),
        max_member(Gain-Plan, [-10000-rest|Plans])
    ).

% follow_up(+Position, +Sight, -Gain, -Plan)
%  Plan wins Gain. Sight is far after a check or a capture, and near after other moves.
follow_up(Position, _Sight, 0, rest) :-
    \+ in_check(Position).
follow_up(Position, _Sight, Gain, take(Move, Victim)) :-
    profits(Position, Move, Victim, AtOnce),
    cashes(Position, Move, AtOnce, Gain).
follow_up(Position, _Sight, Gain, queen(Move)) :-
    promotes(Position, Move, queen),
    exchange(Position, Move, AtOnce),
    cashes(Position, Move, AtOnce, Gain).
follow_up(Position, _Sight, 9000, mate(Move)) :-
    checkmates(Position, Move).
follow_up(Position, _Sight, Gain, rest) :-
    in_check(Position),
    after(Position, Move, Next),
    material_taken(Position, Move, Taken),
    at_risk(Next, Loss),
    (   Loss =:= 0
    ->  most_at_stake(Next, Kept)
    ;   Kept = 0
    ),
    Gain is Taken - Loss + Kept.
follow_up(Position, far, Gain, check(Move, Victim)) :-
    turn(Position, Side),
    checks(Position, Move),
    after(Position, Move, Next),
    once(exposed_by_check(Next, Side, Victim)),
    material_taken(Position, Move, Taken),
    aggregate_all(min(Left),
                  ( after(Next, Reply, Then),
                    material_taken(Next, Reply, Lost),
                    ( profits(Then, _Capture, _Victim, Won) -> true ; Won = 0 ),
                    Left is Won - Lost
                  ),
                  Least),
    Gain is Taken + Least.

% exposed_by_check(+Position, +Side, -Victim)
%  Victim is threatened by Side, or will be when its king steps aside.
exposed_by_check(Position, Side, Victim) :-
    stake(Position, piece(Side, _, _), Victim, Gain),
    Gain > 100,
    Victim \= piece(_, king, _).
exposed_by_check(Position, Side, Victim) :-
    opponent(Side, Other),
    Victim = piece(Other, Kind, _),
    lined_up(Position, piece(Side, _, _), piece(Other, king, _), Victim),
    Kind \== pawn.

% cashes(+Position, +Move, +AtOnce, -Gain)
%  Move wins AtOnce on its square, and Gain if what it leaves hanging is taken.
cashes(Position, Move, AtOnce, Gain) :-
    material_taken(Position, Move, Taken),
    after(Position, Move, Next),
    at_risk(Next, Loss),
    Gain is min(AtOnce, Taken - Loss).

% at_risk(+Position, -Loss)
%  The side to move can win Loss at once.
at_risk(Position, Loss) :-
    (   checkmates(Position, _Mate)
    ->  Loss = 9000
    ;   promotes(Position, Move, queen),
        exchange(Position, Move, Loss),
        Loss > 0
    ->  true
    ;   profits(Position, _Move, _Victim, Loss)
    ->  true
    ;   Loss = 0
    ).

% most_at_stake(+Position, -Gain)
%  The side that waits still threatens to win Gain.
most_at_stake(Position, Gain) :-
    turn(Position, Side),
    findall(Stake,
            ( stake(Position, _Attacker, piece(Side, Kind, _), Stake),
              Kind \== king
            ),
            Stakes),
    max_list([0|Stakes], Gain).

% Reading a line: who takes what, and what it all comes to.
%
% The search supplies best_line/3, along/5, score/3 and best_move/2. Material is counted only
% in a pause, when no capture or check is pending, and from before the exchange that the move
% is part of. A gain that the defender merely chooses to allow, in one line, is not a gain.

%! step(+Position, ?Move, ?Ply, ?Piece, ?Moved, ?Victim)
%  Piece moves at ply Ply of the line of Move.
%  On its new square it is Moved. Victim is what it takes, or none.
step(Position, Move, Ply, Piece, Moved, Victim) :-
    each_move(Position, Move),
    line_steps(Position, Move, Steps),
    member(step(Ply, Piece, Moved, Victim), Steps).

% each_move(+Position, ?Move)
%  Move is given, or else is each legal move in turn.
each_move(Position, Move) :-
    ( var(Move) -> moves(Position, Move, _Kind, _From, _To) ; true ).

% line_steps(+Position, +Move, -Steps)
%  Steps are those of the line of Move.
:- table line_steps/3.
line_steps(Position, Move, Steps) :-
    findall(step(Ply, Piece, Moved, Victim),
            ( along(Position, Move, Ply, Before, Step),
              mover(Before, Step, Piece),
              lands(Before, Step, Moved, _After),
              ( captures(Before, Step, Taken) -> Victim = Taken ; Victim = none )
            ),
            Steps).

% own_ply(?Ply)
%  Ply is one of the first five of the side that starts a line.
own_ply(Ply) :-
    member(Ply, [1, 3, 5, 7, 9]).

% line_to(+Position, +Move, +Plies, -Moves)
%  Moves are the first Plies of the line of Move.
line_to(Position, Move, Plies, Moves) :-
    findall(Step, ( along(Position, Move, Ply, _Before, Step), Ply =< Plies ), Moves).

% reached(+Position, +Move, ?Ply, -Later)
%  The line of Move reaches Later after Ply plies.
reached(Position, Move, Ply, Later) :-
    along(Position, Move, Ply, Before, Step),
    after(Before, Step, Later).

% traced_back(+Position, +Move, +Ply, +Piece, +Earlier, -Was)
%  Piece, as it stands after ply Ply, stood as Was after the ply Earlier.
traced_back(Position, Move, Ply, Piece, Earlier, Was) :-
    (   Ply =< Earlier
    ->  Was = Piece
    ;   ( step(Position, Move, Ply, From, Piece, _) -> true ; From = Piece ),
        Previous is Ply - 1,
        traced_back(Position, Move, Previous, From, Earlier, Was)
    ).

%! falls(+Position, ?Move, ?Piece, -Ply)
%  Piece is taken in the line of Move, at ply Ply.
falls(Position, Move, Piece, Ply) :-
    step(Position, Move, Ply, _Taker, _Moved, Victim),
    Victim \== none,
    Previous is Ply - 1,
    traced_back(Position, Move, Previous, Victim, 0, Piece).

% balance(+Position, +Move, ?Ply, -Gain, ?State)
%  After ply Ply of its line, Move has won Gain in material. State is pause if nothing forcing
%  comes next, lull if a check or an even trade does, and else exchange.
balance(Position, Move, Ply, Gain, State) :-
    balances(Position, Move, Balances),
    member(balance(Ply, Gain, State), Balances).

% balances(+Position, +Move, -Balances)
%  Balances are those of the line of Move.
:- table balances/3.
balances(Position, Move, Balances) :-
    material_lead(Position, Start),
    findall(balance(Ply, Gain, State),
            ( reached(Position, Move, Ply, Later),
              material_lead(Later, Lead),
              ( Ply mod 2 =:= 0 -> Gain is Lead - Start ; Gain is -Lead - Start ),
              once(state_of_play(Position, Move, Ply, Later, State))
            ),
            Balances).

% state_of_play(+Position, +Move, +Ply, +Later, -State)
%  The line of Move is in State at Later, after ply Ply.
state_of_play(Position, Move, Ply, Later, State) :-
    Following is Ply + 1,
    along(Position, Move, Following, _Later, Step),
    (   ( promotes(Later, Step, _) ; profits(Later, Step, _, _) ; takes_back(Later, Step) )
    ->  State = exchange
    ;   ( in_check(Later) ; checks(Later, Step) ; captures(Later, Step, _) )
    ->  State = lull
    ;   State = pause
    ).
state_of_play(_Position, _Move, _Ply, Later, State) :-
    ( profits(Later, _Step, _Victim, _Gain) -> State = exchange ; State = pause ).

%! takes_back(+Position, ?Move)
%  Move takes the piece that has just made a capture.
takes_back(Position, Move) :-
    played(Position, 1, _Last, _From, Square),
    captures(Position, Move, piece(_, _, Square)),
    just_taken(Position, _Kind).

% settled(+Position, +Move, +Least, -Ply, -Gain)
%  Move has won Gain at ply Ply, the first pause from ply Least on, or else the last lull.
settled(Position, Move, Least, Ply, Gain) :-
    (   balance(Position, Move, Pause, Won, pause),
        Pause >= Least
    ->  Ply-Gain = Pause-Won
    ;   findall(Each-Won, ( balance(Position, Move, Each, Won, State), State \== exchange ), Lulls),
        last([1-0|Lulls], Ply-Gain)
    ).

% owed(+Position, +Move, -Owed)
%  The side to move is Owed behind in an exchange that is under way.
%  Where the last move is not known, a capture that only levels the material is taken to end one.
owed(Position, Move, Owed) :-
    (   just_lost(Position, Lost)
    ->  Owed = Lost
    ;   clock(Position, 0),
        captures(Position, Move, piece(_, Kind, _)),
        worth(Kind, Worth),
        exchange(Position, Move, Worth),
        material_lead(Position, Lead),
        Lead < 0,
        abs(Lead + Worth) * 2 < Worth,
        is_short_of(Position, Worth)
    ->  Owed = Worth
    ;   Owed = 0
    ).

% is_short_of(+Position, +Worth)
%  The side to move has fewer pieces of that Worth than the opponent.
is_short_of(Position, Worth) :-
    aggregate_all(count, ( worth(Kind, Worth), ours(Position, piece(_, Kind, _)) ), Ours),
    aggregate_all(count, ( worth(Kind, Worth), theirs(Position, piece(_, Kind, _)) ), Theirs),
    Ours < Theirs.

%! upshot(+Position, ?Move, ?Upshot)
%  Against the best defence, Move comes to Upshot.
%  That is mates(Moves), mated(Moves), wins(Gain, Plies), regains(Gain, Plies), loses(Loss, Plies)
%  or level. Plies of the line are enough to show it.
upshot(Position, Move, Upshot) :-
    each_move(Position, Move),
    line_upshot(Position, Move, Found),
    Upshot = Found.

% line_upshot(+Position, +Move, -Upshot)
%  Upshot is the first that fits the line of Move. A distant mate comes of the material won.
:- table line_upshot/3.
line_upshot(Position, Move, Upshot) :-
    (   mate_upshot(Position, Move, 7, Mate)
    ->  Upshot = Mate
    ;   forced_gain(Position, Move, Gain, Plies)
    ->  Upshot = wins(Gain, Plies)
    ;   along(Position, Move, 2, Next, Reply),
        forced_gain(Next, Reply, Loss, Later)
    ->  Plies is Later + 1,
        Upshot = loses(Loss, Plies)
    ;   mate_upshot(Position, Move, 999, Mate)
    ->  Upshot = Mate
    ;   owed(Position, Move, Owed),
        Owed > 0,
        lasting_gain(Position, Move, 0, Gain, Plies),
        ( Plies =< 4 -> true ; \+ has_way_round(Position, Move) )
    ->  Upshot = regains(Gain, Plies)
    ;   Upshot = level
    ).

% mate_upshot(+Position, +Move, +Most, -Upshot)
%  The line of Move ends in mate within Most moves, for one side or the other as Upshot says.
mate_upshot(Position, Move, Most, Upshot) :-
    mate_in(Position, Move, Signed),
    Moves is abs(Signed),
    Moves =< Most,
    ( Signed > 0 -> Upshot = mates(Moves) ; Upshot = mated(Moves) ).

%! yield(+Position, +Move, -Net)
%  Move brings in Net, counted from this position. A mate counts as 10000.
yield(Position, Move, Net) :-
    gain_and_loss(Position, Move, Gain, Loss),
    Net is Gain - Loss.

% gain_and_loss(+Position, +Move, -Gain, -Loss)
%  Move takes Gain, with what it takes back, and then loses Loss.
gain_and_loss(Position, Move, Gain, Loss) :-
    upshot(Position, Move, Upshot),
    owed(Position, Move, Owed),
    ( captures(Position, Move, piece(_, Kind, _)) -> worth(Kind, Taken) ; Taken = 0 ),
    memberchk(Upshot-Sum-Loss,
              [ mates(_)-10000-0, mated(_)-0-10000, wins(Won, _)-(Won + Owed)-0,
                regains(Won, _)-Won-0, loses(Lost, _)-min(Owed, Taken)-Lost, level-0-0
              ]),
    Gain is Sum.

% forced_gain(+Position, +Move, -Gain, -Plies)
%  Move wins Gain within Plies plies, and the defender has no good way round it.
forced_gain(Position, Move, Gain, Plies) :-
    owed(Position, Move, Owed),
    once(( lasting_gain(Position, Move, Owed, Gain, Plies),
           is_forced(Position, Move, Gain, Plies)
         )).

% lasting_gain(+Position, +Move, +Owed, -Gain, -Plies)
%  The line of Move wins Gain more than was Owed, in Plies plies, and keeps it.
%  A lost game sheds more as it goes on, so a later gain must be much larger to come first.
lasting_gain(Position, Move, Owed, Gain, Plies) :-
    findall(Merit-(Net-Ply),
            ( balance(Position, Move, Ply, Won, State),
              State \== exchange,
              Net is Won - Owed,
              is_soon_enough(Position, Move, Net, Ply),
              is_kept(Position, Move, Owed, Ply, Net),
              Merit is min(Net, 450) + Net // 20 - 50 * Ply
            ),
            Gains),
    sort(1, @>, Gains, BestFirst),
    member(_-(Gain-Plies), BestFirst).

% is_soon_enough(+Position, +Move, +Net, +Ply)
%  Net, won at ply Ply, is the doing of Move. Pawns change hands in any long line,
%  and in a game that is decided neither side need care about one.
is_soon_enough(Position, Move, Net, Ply) :-
    Net > 0,
    (   ( Ply =< 1 ; Ply =< 8, nets_a_piece(Position, Move, Ply) )
    ->  true
    ;   Net < 200, score(Position, Move, Score), abs(Score) > 450
    ->  fail
    ;   Ply =< 3
    ->  true
    ;   Net >= 300
    ->  Ply =< 11
    ;   Ply =< 5,
        Net >= 200
    ->  true
    ;   ( Net >= 200 -> Ply =< 7 ; Ply =< 5 ),
        forall(( along(Position, Move, Own, Before, Step), Own mod 2 =:= 1, between(3, Ply, Own) ),
               ( captures(Before, Step, _Victim) ; checks(Before, Step) ))
    ).

% nets_a_piece(+Position, +Move, +Ply)
%  By ply Ply the line of Move has taken more pieces than it has given, pawns apart.
nets_a_piece(Position, Move, Ply) :-
    aggregate_all(sum(Sign),
                  ( step(Position, Move, Each, _Piece, _Moved, piece(_, Kind, _)),
                    Each =< Ply,
                    Kind \== pawn,
                    Sign is Each mod 2 * 2 - 1
                  ),
                  Pieces),
    Pieces > 0,
    \+ ( owed(Position, Move, Owed), Owed >= 300 ).

% is_kept(+Position, +Move, +Owed, +Ply, +Net)
%  All of Net is there at the next pause from ply Ply on, and most of it in the pauses after that.
%  If the score does not show the gain, the whole line is searched for the catch.
is_kept(Position, Move, Owed, Ply, Net) :-
    settled(Position, Move, Ply, Pause, Won),
    Won - Owed >= Net,
    score(Position, Move, Score),
    material_lead(Position, Lead),
    ( Score >= Lead + Owed + Net / 2 -> Horizon is max(6, Ply + 3) ; Horizon = 14 ),
    forall(( balance(Position, Move, Later, Left, pause), Later > Pause, Later =< Horizon ),
           Left - Owed >= min(Net, max(100, Net - 200))).

% is_forced(+Position, +Move, +Gain, +Plies)
%  The Gain of Move is more than one line's accident: it comes at once, or else it shows in the
%  score, and the second-best defence loses material too.
is_forced(Position, Move, Gain, Plies) :-
    Plies =< 2,
    \+ could_take_back(Position, Move, Gain).
is_forced(Position, Move, Gain, Plies) :-
    Plies > 2,
    \+ ( Plies > 4, is_paid_for(Position, Move) ),
    \+ is_thrown_away(Position, Move, Plies),
    shows_in_score(Position, Move, Gain),
    \+ has_way_round(Position, Move).

% could_take_back(+Position, +Move, +Gain)
%  The line does not take back after Move, though that is about as good and loses less than Gain.
could_take_back(Position, Move, Gain) :-
    lands(Position, Move, Piece, _Next),
    declined(Position, Move, Piece, Next, Capture),
    score(Position, Move, Ours),
    score(Next, Capture, Theirs),
    Theirs > -Ours - 100,
    balance(Position, Move, 1, Taken, _State),
    settled(Next, Capture, 2, _Ply, Regained),
    Taken - Regained < Gain.

% is_paid_for(+Position, +Move)
%  Move scores well below the material that there is now, so what its line takes is given to it.
is_paid_for(Position, Move) :-
    score(Position, Move, Score),
    material_lead(Position, Lead),
    Score < Lead - 150.

% is_thrown_away(+Position, +Move, +Plies)
%  Within Plies the defender gives a piece away unprovoked, as a search does when all is lost.
is_thrown_away(Position, Move, Plies) :-
    step(Position, Move, Ply, Piece, Moved, _Victim),
    Ply mod 2 =:= 0,
    Ply < Plies,
    Piece \= piece(_, pawn, _),
    Following is Ply + 1,
    step(Position, Move, Following, _Taker, _There, Moved),
    along(Position, Move, Ply, Before, Gift),
    exchange(Before, Gift, Gain),
    Gain =< -300,
    \+ in_check(Before),
    \+ under_fire(Before, Piece),
    \+ ( gravest_threat(Before, threat(_, _, Stake)), Stake >= -Gain ),
    \+ ( passed(Before, Passer), theirs(Before, Passer), Passer = piece(Side, _, Square),
         own_rank(Side, Square, Rank), Rank >= 6
       ).

% shows_in_score(+Position, +Move, +Gain)
%  Move scores half of Gain above the material that there is now, or above every other move.
shows_in_score(Position, Move, Gain) :-
    score(Position, Move, Score),
    (   material_lead(Position, Lead),
        owed(Position, Move, Owed),
        Score >= Lead + Owed + Gain / 2
    ->  true
    ;   best_move_but(Position, Move, Other),
        score(Position, Other, Less),
        Score >= Less + Gain / 2
    ).

% has_way_round(+Position, +Move)
%  Another reply to Move keeps the material, and is about as good.
%  One that a small search finds far better has a flaw that only the full search can see.
has_way_round(Position, Move) :-
    along(Position, Move, 2, Next, Reply),
    best_move_but(Next, Reply, Other),
    score(Next, Reply, Best),
    score(Next, Other, Second),
    Second > Best - 80,
    Second < Best + 150,
    settled(Next, Other, 6, _Ply, Kept),
    balance(Position, Move, 1, Taken, _State),
    owed(Position, Move, Owed),
    Kept >= Taken - Owed.

% upshot_to_tell(+Position, +Move, -Kind, -Plies, -Pause, -Amount, -Sure)
%  The upshot of Move is of Kind, and Amount changes hands. Plies show that, and Pause its drift.
%  Sure is false if the defender seems to have had a choice of what to give up.
upshot_to_tell(Position, Move, Kind, Plies, Pause, Amount, Sure) :-
    upshot(Position, Move, Upshot),
    Upshot =.. [Kind|Parts],
    ( Parts = [Material, _] -> Amount = Material ; Amount = 0 ),
    plies_to_show(Position, Move, Plies),
    plies_to_pause(Position, Move, Pause),
    ( is_one_of_several(Position, Move, Upshot) -> Sure = false ; Sure = true ).

% is_one_of_several(+Position, +Move, +Upshot)
%  The material in Upshot is won slowly, or by no tactic that singles out a piece.
is_one_of_several(Position, Move, wins(_, Plies)) :-
    Plies > 2,
    ( Plies > 6 ; \+ is_named(Position, Move) ).
is_one_of_several(Position, Move, loses(Loss, Plies)) :-
    along(Position, Move, 2, Next, Reply),
    Later is Plies - 1,
    is_one_of_several(Next, Reply, wins(Loss, Later)).

% plies_to_show(+Position, +Move, -Plies)
%  The first Plies of the line of Move show what it comes to.
plies_to_show(Position, Move, Plies) :-
    upshot(Position, Move, Upshot),
    (   memberchk(Upshot, [wins(_, Plies), regains(_, Plies), loses(_, Plies)])
    ->  true
    ;   memberchk(Upshot, [mates(Moves), mated(Moves)]),
        Moves =< 5
    ->  Plies is 2 * Moves
    ;   plies_to_pause(Position, Move, Plies)
    ).

% plies_to_pause(+Position, +Move, -Plies)
%  The first Plies of the line of Move give its drift, and do not stop in mid-exchange.
plies_to_pause(Position, Move, Plies) :-
    (   balance(Position, Move, Plies, _Gain, State),
        ( Plies >= 5, State == pause ; Plies >= 6, State == lull ; Plies >= 9 )
    ->  true
    ;   Plies = 9
    ).

%! spoils(+Position, +Move, -Ply, -Victim)
%  Victim, taken at ply Ply, is what Move wins. It is a pawn of one's own if that promotes.
spoils(Position, Move, Ply, Victim) :-
    upshot(Position, Move, Upshot),
    memberchk(Upshot, [wins(_, Plies), regains(_, Plies)]),
    findall(profit(Profit, Sooner, Taken),
            ( step(Position, Move, Each, _Piece, _Moved, _),
              Each mod 2 =:= 1,
              Each =< Plies,
              profit_at(Position, Move, Each, Taken, Profit),
              Sooner is -Each
            ),
            Profits),
    max_member(profit(_, First, Victim), Profits),
    Ply is -First.

% profit_at(+Position, +Move, +Ply, -Victim, -Profit)
%  The capture of Victim at ply Ply gains Profit, with the captures around it on that square.
profit_at(Position, Move, Ply, Victim, Profit) :-
    step(Position, Move, Ply, Piece, Moved, Taken),
    (   Taken \== none
    ->  Victim = Taken
    ;   Piece = piece(_, pawn, _), Moved \= piece(_, pawn, _), Victim = Piece
    ),
    Moved = piece(_, _, Square),
    (   along(Position, Move, Ply, Before, Step), takes_back(Before, Step)
    ->  just_taken(Before, Kind), worth(Kind, Paid)
    ;   Paid = 0
    ),
    Previous is Ply - 1,
    ( balance(Position, Move, Previous, Start, _) -> true ; Start = 0 ),
    last_capture_on(Position, Move, Ply, Square, Last),
    balance(Position, Move, Last, End, _State),
    Profit is End - Start - Paid.

% last_capture_on(+Position, +Move, +Ply, +Square, -Last)
%  The captures on Square that follow ply Ply end at ply Last.
last_capture_on(Position, Move, Ply, Square, Last) :-
    Following is Ply + 1,
    (   step(Position, Move, Following, _Piece, piece(_, _, Square), _Victim)
    ->  last_capture_on(Position, Move, Following, Square, Last)
    ;   Last = Ply
    ).

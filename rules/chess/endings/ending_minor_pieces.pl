% King and two bishops, or king, bishop and knight, against king.
%
% Minor pieces cannot wall off a rank as a rook does. They weave nets with their king, each
% smaller than the last, until the lone king is in a corner. Two bishops mate in any corner.
% Bishop and knight can force mate only in a corner of the bishop's colour, and get there by
% Delétang's three triangles: the bishop holds the long side of each, and the knight and the
% king guard the squares of the other colour.
%
% A method is its nets. How to get from one to the next is calculation, which heads_for/5 does.

plan(two_bishops, net_step(two_bishops), [mate, confine, drive_back, approach, wait, regroup]).
plan(bishop_and_knight, net_step(bishop_and_knight),
     [mate, confine, drive_back, approach, wait, regroup]).

suggest(Position, Move, Idea, textbook, Gain) :-
    member(Method, [two_bishops, bishop_and_knight]),
    planned(Position, Method, Idea, Move, Gain),
    net_step(Method, Idea, Position, Move, _Flaw).

%! stage(?Method, ?Goal, ?Moves, ?Step, ?Aim)
%  Step of Method is to Aim. It is begun once that can be forced within Moves moves.
stage(two_bishops, edge, 15, 'Step 1 of 3', 'shut the lone king in on an edge').
stage(two_bishops, corner, 6, 'Step 2 of 3', 'drive the lone king into a corner').
stage(two_bishops, mate, 4, 'Step 3 of 3', 'give mate').
stage(bishop_and_knight, edge, 20, 'Step 1 of 5', 'shut the lone king in on an edge').
stage(bishop_and_knight, large_triangle, 12, 'Step 2 of 5',
      'shut the lone king into the large triangle, around a corner of the bishop\'s colour').
stage(bishop_and_knight, middle_triangle, 7, 'Step 3 of 5',
      'shut the lone king into the middle triangle, behind a diagonal of five squares').
stage(bishop_and_knight, small_triangle, 5, 'Step 4 of 5',
      'shut the lone king into the small triangle, in the corner of the bishop\'s colour').
stage(bishop_and_knight, mate, 4, 'Step 5 of 5', 'give mate').

%! net_step(+Method, ?Idea, +Position, ?Move, -Flaw)
%  Move is a step towards mate with the minor pieces.

% @reason The lone king has run out of squares.
net_step(_Method, mate, Position, Move, 0) :-
    checkmates(Position, Move).
% @reason The net closes, and the lone king cannot leave the Reached. Step is to Aim.
net_step(Method, confine, Position, Move, 0) :-
    on_course(Position, Method, Move, Goal),
    stage(Method, Goal, _Moves, Step, Aim),
    findall(Name, stage(Method, Name, _, _, _), Goals),
    nextto(Reached, Goal, Goals),
    closes(Position, Move, Reached).
% @reason Step is to Aim. The Kind takes Squares from the lone king.
net_step(Method, drive_back, Position, Move, 0) :-
    on_course(Position, Method, Move, Goal),
    stage(Method, Goal, _Moves, Step, Aim),
    takes_away(Position, Move, Squares),
    moves(Position, Move, Kind, _From, _To).
% @reason Step is to Aim. The king comes closer, as the pieces cannot do it alone.
net_step(Method, approach, Position, Move, After) :-
    on_course(Position, Method, Move, Goal),
    stage(Method, Goal, _Moves, Step, Aim),
    kings(Position, King, Enemy),
    moves(Position, Move, king, King, To),
    walk(King, Enemy, Before),
    walk(To, Enemy, After),
    After < Before.
% @reason Step is to Aim. The bishop makes a waiting move, which keeps the net closed.
net_step(Method, wait, Position, Move, 0) :-
    on_course(Position, Method, Move, Goal),
    stage(Method, Goal, _Moves, Step, Aim),
    moves(Position, Move, bishop, _From, _To),
    after_pass(Position, Passed),
    after(Position, Move, Next),
    setof(Square, roams(Passed, Square), Room),
    setof(Square, roams(Next, Square), Room),
    length(Room, Size),
    Size =< 6.
% @reason Step is to Aim. The Kind goes to To to prepare it.
net_step(Method, regroup, Position, Move, 0) :-
    on_course(Position, Method, Move, Goal),
    stage(Method, Goal, _Moves, Step, Aim),
    moves(Position, Move, Kind, _From, To).

%! on_course(+Position, +Method, ?Move, -Goal)
%  Move is a quickest way to the Goal, and no later goal can be forced yet.
on_course(Position, Method, Move, Goal) :-
    course(Position, Method, Goal, Moves),
    member(Move, Moves).

% course(+Position, +Method, -Goal, -Moves)
%  Goal is the latest of Method that can be forced, and Moves are the quickest ways to it.
:- table course/4.
course(Position, Method, Goal, Moves) :-
    findall(goal(Name, Within, Nets),
            ( stage(Method, Name, Within, _Step, _Aim),
              findall(Net, net(Position, Name, Net), Nets)
            ),
            FirstToLast),
    reverse(FirstToLast, Goals),
    findall(Name-(ToGo-Move), heads_for(Position, Goals, Move, Name, ToGo), Ways),
    once(( member(goal(Goal, _, _), Goals),
           findall(Way, member(Goal-Way, Ways), Rated),
           least_flawed(Rated, Moves)
         )).

%! takes_away(+Position, +Move, -Squares)
%  Move denies the lone king Squares, where it stands or could have gone.
takes_away(Position, Move, Squares) :-
    after_pass(Position, Passed),
    after(Position, Move, Next),
    kings(Position, _King, Enemy),
    setof(Square,
          ( flight(Passed, Square), \+ flight(Next, Square)
          ; in_check(Next), Square = Enemy
          ),
          Squares).

% The nets

% net(+Position, ?Goal, -Net)
%  Net is net(Pen, Posts): the lone king is held in Pen, with a bishop on one of Posts.
net(_Position, edge, net(Pen, Anywhere)) :-
    member(Edge, [south, north, west, east]),
    findall(Square, seen_from(Edge, Square, _Along, 0), Pen),
    findall(Square, square(Square, _, _), Anywhere).
net(_Position, corner, net(Pen, Anywhere)) :-
    member(Corner, [a1, a8, h1, h8]),
    triangle(Corner, 2, Pen, _Diagonal),
    findall(Square, square(Square, _, _), Anywhere).
net(Position, Goal, net(Pen, Diagonal)) :-
    member(Goal-Size, [large_triangle-6, middle_triangle-4, small_triangle-2]),
    once(ours(Position, piece(_, bishop, Bishop))),
    member(Corner, [a1, a8, h1, h8]),
    same_shade(Corner, Bishop),
    triangle(Corner, Size, Pen, Diagonal).

% triangle(+Corner, +Size, -Pen, -Diagonal)
%  Diagonal is Size steps from Corner, and cuts off the squares Pen.
triangle(Corner, Size, Pen, Diagonal) :-
    findall(Square, ( walk(Square, Corner, Steps), Steps < Size ), Pen),
    findall(Square, walk(Square, Corner, Size), Diagonal).

%! closes(+Position, +Move, +Goal)
%  Move shuts the lone king into the Goal.
closes(Position, Move, Goal) :-
    after(Position, Move, Next),
    holds_in(Position, Next, Goal),
    after_pass(Position, Passed),
    \+ holds_in(Position, Passed, Goal).

% holds_in(+Position, +Next, +Goal)
%  In Next, one of the nets that Position has for Goal is closed.
holds_in(Position, Next, Goal) :-
    \+ in_check(Next),
    once(( net(Position, Goal, net(Pen, Posts)),
           theirs(Next, piece(_, bishop, Post)),
           memberchk(Post, Posts),
           forall(roams(Next, Square), memberchk(Square, Pen))
         )).

%! roams(+Position, ?Square)
%  The king of the side to move could walk to Square, if nothing else moved.
:- table roams/2.
roams(Position, Square) :-
    ours(Position, piece(_, king, Square)).
roams(Position, Square) :-
    roams(Position, From),
    distance(From, Square, 1),
    \+ theirs(Position, piece(_, _, Square)),
    \+ ( theirs(Position, Piece), controls(Position, Piece, Square) ).

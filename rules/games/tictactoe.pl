% Tic-tac-toe: x and o take turns to mark a square, and three in a line win.
%
%     hornbook game solve tictactoe
%     hornbook game play tictactoe
%
% A state is the list of the nine squares, row by row, each x, o or empty. An action is the number
% of a square:
%
%     1 2 3
%     4 5 6
%     7 8 9


% The six predicates that every game has.

%! initial(-Board)
%  The game starts from Board.
initial([empty, empty, empty, empty, empty, empty, empty, empty, empty]).

%! player(+Board, -Player)
%  Player is to move on Board.
%  The board tells whose turn it is: x starts, and so always sees an odd number of empty squares.
player(Board, Player) :-
    aggregate_all(count, member(empty, Board), Free),
    ( Free mod 2 =:= 1 -> Player = x ; Player = o ).

%! action(+Board, -Square)
%  Square is free on Board.
% @reason mark square Square.
action(Board, Square) :- nth1(Square, Board, empty).

%! result(+Board, +Square, -Next)
%  Marking Square turns Board into Next.
result(Board, Square, Next) :-
    player(Board, Player),
    nth1(Square, Board, empty, Others),
    nth1(Square, Next, Player, Others).

%! terminal(+Board)
%  The game is over on Board.
terminal(Board) :- winner(Board, _Player).
terminal(Board) :- \+ memberchk(empty, Board).

%! utility(+Board, +Player, -Value)
%  The finished Board is worth Value to Player.
utility(Board, Player, Value) :-
    (   winner(Board, Player) -> Value = 1
    ;   winner(Board, _Other) -> Value = -1
    ;   Value = 0
    ).


% Lines.

%! winner(+Board, ?Player)
%  Player has three in a line on Board.
winner(Board, Player) :-
    opponent(Player, _Other),
    line(Board, [Player, Player, Player]).

%! line(+Board, ?Marks)
%  Marks stand in a line on Board.
line([A, B, C, _, _, _, _, _, _], [A, B, C]).
line([_, _, _, A, B, C, _, _, _], [A, B, C]).
line([_, _, _, _, _, _, A, B, C], [A, B, C]).
line([A, _, _, B, _, _, C, _, _], [A, B, C]).
line([_, A, _, _, B, _, _, C, _], [A, B, C]).
line([_, _, A, _, _, B, _, _, C], [A, B, C]).
line([A, _, _, _, B, _, _, _, C], [A, B, C]).
line([_, _, A, _, B, _, C, _, _], [A, B, C]).

%! opponent(?Player, ?Other)
%  Player plays against Other.
opponent(x, o).
opponent(o, x).


% A search that stops early needs a guess at who is ahead.

%! estimate(+Board, +Player, -Value)
%  Board looks worth Value to Player.
%  That is a tenth for each line that is still open to Player, less those open to the other.
estimate(Board, Player, Value) :-
    opponent(Player, Other),
    lines_without(Board, Other, Own),
    lines_without(Board, Player, Theirs),
    Value is (Own - Theirs) / 10.

%! lines_without(+Board, +Player, -Count)
%  Count lines of Board have no mark of Player.
lines_without(Board, Player, Count) :-
    aggregate_all(count, ( line(Board, Marks), \+ memberchk(Player, Marks) ), Count).


% The board as a player sees it, with a number on each free square.

%! show(+Board)
%  Board is printed.
show(Board) :-
    findall(Label, label(Board, Label), Labels),
    format(" ~w | ~w | ~w~n---+---+---~n ~w | ~w | ~w~n---+---+---~n ~w | ~w | ~w~n", Labels).

%! label(+Board, -Label)
%  A square of Board is shown as Label.
label(Board, Label) :-
    nth1(Square, Board, Mark),
    ( Mark == empty -> Label = Square ; upcase_atom(Mark, Label) ).

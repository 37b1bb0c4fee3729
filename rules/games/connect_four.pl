% Connect Four, on a board that is small enough to solve: x and o take turns to drop a disc into a
% column, and four in a line win.
%
%     hornbook game play connect_four
%     hornbook game solve connect_four --set columns=7 --set rows=6 --depth 6
%
% A state is grid(Columns, Player). Each column lists its discs from the bottom up, and Player is
% to move. An action is the number of a column, from 1 at the left.

:- dynamic setting/2.

%! setting(?Name, ?Value)
%  The setting Name is Value.
setting(columns, 4).
setting(rows, 4).
setting(connect, 4).        % the discs in a line that win

%! setting_type(?Name, ?Type)
%  The setting Name may be of Type.
setting_type(columns, between(1, 20)).
setting_type(rows, between(1, 20)).
setting_type(connect, between(2, 20)).


% The game.

%! initial(-State)
%  The game starts from State.
initial(grid(Columns, x)) :-
    setting(columns, Width),
    findall([], between(1, Width, _Column), Columns).

%! player(+State, -Player)
%  Player is to move in State.
player(grid(_Columns, Player), Player).

%! action(+State, -Column)
%  Column has room in State.
%  The middle columns come first. They are most often best, and alpha-beta cuts more when it
%  meets the best move early.
% @reason drop a disc into column Column.
action(grid(Columns, _Player), Column) :-
    setting(rows, Height),
    from_the_middle(Order),
    member(Column, Order),
    nth1(Column, Columns, Discs),
    length(Discs, Filled),
    Filled < Height.

%! result(+State, +Column, -Next)
%  A disc in Column turns State into Next.
result(grid(Columns, Player), Column, grid(Fuller, Other)) :-
    nth1(Column, Columns, Discs, Rest),
    append(Discs, [Player], Higher),
    nth1(Column, Fuller, Higher, Rest),
    opponent(Player, Other).

%! terminal(+State)
%  The game is over in State.
terminal(State) :- winner(State, _Player).
terminal(State) :- \+ action(State, _Column).

%! utility(+State, +Player, -Value)
%  The finished State is worth Value to Player.
utility(State, Player, Value) :-
    (   winner(State, Player) -> Value = 1
    ;   winner(State, _Other) -> Value = -1
    ;   Value = 0
    ).

%! winner(+State, ?Player)
%  Player has a whole line in State.
%  Only the player who has just moved can have one.
winner(grid(Columns, Next), Player) :-
    opponent(Next, Player),
    line(Cells),
    maplist(disc(Columns, Player), Cells).

%! disc(+Columns, ?Player, +Cell)
%  Player has a disc at Cell of Columns.
disc(Columns, Player, Column-Row) :-
    nth1(Column, Columns, Discs),
    nth1(Row, Discs, Player).

%! opponent(?Player, ?Other)
%  Player plays against Other.
opponent(x, o).
opponent(o, x).


% The shape of the board. It depends on the settings alone, so tables work it out once.

:- table line/1, from_the_middle/1.

%! line(-Cells)
%  Cells, each Column-Row, make a line that wins.
line(Cells) :-
    setting(connect, Length),
    member(Across/Up, [1/0, 0/1, 1/1, 1/(-1)]),
    cell(Left-Bottom),
    findall(Column-Row,
            ( between(1, Length, Step),
              Column is Left + (Step - 1) * Across,
              Row is Bottom + (Step - 1) * Up ),
            Cells),
    maplist(cell, Cells).

%! cell(?Cell)
%  Cell is on the board.
cell(Column-Row) :-
    setting(columns, Width),
    setting(rows, Height),
    between(1, Width, Column),
    between(1, Height, Row).

%! from_the_middle(-Order)
%  Order has the numbers of the columns, from the middle outwards.
from_the_middle(Order) :-
    setting(columns, Width),
    findall(Distance-Column,
            ( between(1, Width, Column), Distance is abs(2 * Column - Width - 1) ),
            Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Order).


% A search that stops early needs a guess at who is ahead. The guess may be of any size, since a
% real win outranks it.

%! estimate(+State, +Player, -Value)
%  State looks worth Value to Player.
estimate(grid(Columns, _Next), Player, Value) :-
    aggregate_all(sum(Worth), ( line(Cells), worth(Columns, Cells, Player, Worth) ), Value).

%! worth(+Columns, +Cells, +Player, -Worth)
%  The line of Cells in Columns is worth Worth to Player.
%  A line counts only while one player has it alone, and by the square of the discs in it.
worth(Columns, Cells, Player, Worth) :-
    convlist(owner(Columns), Cells, Discs),
    Discs = [Owner|Others],
    maplist(==(Owner), Others),
    length(Discs, Count),
    ( Owner == Player -> Worth is Count * Count ; Worth is -(Count * Count) ).

%! owner(+Columns, +Cell, -Player)
%  The disc at Cell of Columns belongs to Player.
owner(Columns, Cell, Player) :- disc(Columns, Player, Cell).


% The board as a player sees it.

%! show(+State)
%  The board of State is printed, above the numbers of its columns.
show(grid(Columns, _Player)) :-
    setting(rows, Height),
    forall(( between(1, Height, Down), Row is Height + 1 - Down ),
           ( forall(member(Discs, Columns), show_cell(Discs, Row)), nl )),
    forall(nth1(Column, Columns, _Discs), format("~|~t~d~3+", [Column])),
    nl.

%! show_cell(+Discs, +Row)
%  What Discs have in Row is printed.
show_cell(Discs, Row) :-
    ( nth1(Row, Discs, Disc) -> upcase_atom(Disc, Label) ; Label = '.' ),
    format("  ~w", [Label]).

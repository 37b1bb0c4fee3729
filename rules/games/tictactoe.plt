% The rules of tic-tac-toe. Run with: hornbook test tictactoe

:- begin_tests(tictactoe).

test(x_starts, Player == x) :-
    initial(Board),
    player(Board, Player).

test(only_free_squares_can_be_marked, all(Square == [3, 8, 9])) :-
    action([x, o, empty, x, o, x, o, empty, empty], Square).

test(a_mark_passes_the_turn, Mark-Player == x-o) :-
    initial(Board),
    result(Board, 5, Next),
    nth1(5, Next, Mark),
    player(Next, Player).

test(a_diagonal_wins, Values == [1, -1]) :-
    Board = [x, o, o, empty, x, empty, empty, empty, x],
    once(terminal(Board)),
    maplist(utility(Board), [x, o], Values).

test(three_empty_squares_do_not_win, fail) :-
    initial(Board),
    terminal(Board).

test(a_full_board_is_a_draw, Value == 0) :-
    Board = [x, o, x, x, o, o, o, x, x],
    terminal(Board),
    utility(Board, x, Value).

test(the_centre_opens_four_lines, Value =:= 0.4) :-
    estimate([empty, empty, empty, empty, x, empty, empty, empty, empty], x, Value).

:- end_tests(tictactoe).

% The rules of Connect Four, on the board of 4 by 4. Run with: hornbook test connect_four

:- begin_tests(connect_four).

test(ten_lines, Count == 10) :-
    aggregate_all(count, line(_Cells), Count).

test(a_full_column_takes_no_disc, all(Column == [3, 1, 4])) :-
    action(grid([[], [x, o, x, o], [], []], x), Column).

test(a_disc_lands_on_top, Next == grid([[x, o], [], [], []], x)) :-
    result(grid([[x], [], [], []], o), 1, Next).

test(four_in_a_line_win, [forall(member(Columns, [[[x, x, x, x], [o, o, o], [], []],
                                                  [[x, o], [x, o], [x, o], [x]],
                                                  [[x], [o, x], [o, o, x], [x, o, x, x]],
                                                  [[x, o, x, x], [o, o, x], [o, x], [x]]])),
                          true(Values == [1, -1])]) :-
    once(terminal(grid(Columns, o))),
    maplist(utility(grid(Columns, o)), [x, o], Values).

test(three_do_not, fail) :-
    terminal(grid([[x, x, x], [o, o], [], []], o)).

test(a_full_board_is_a_draw, Value == 0) :-
    State = grid([[x, o, x, o], [x, o, x, o], [o, x, o, x], [o, x, o, x]], x),
    once(terminal(State)),
    utility(State, x, Value).

test(a_corner_lies_on_three_lines, Values == [3, -3]) :-
    maplist(estimate(grid([[x], [], [], []], o)), [x, o], Values).

:- end_tests(connect_four).

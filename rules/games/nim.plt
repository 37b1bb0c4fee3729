% The rules of Nim and its variants. Run with: hornbook test nim

:- begin_tests(nim).

% Goal's answers with one setting changed, which is then put back.
answers_with(Name, Value, Template, Goal, Answers) :-
    setup_call_cleanup(
        ( once(retract(user:setting(Name, Usual))), assertz(user:setting(Name, Value)) ),
        findall(Template, Goal, Answers),
        ( retractall(user:setting(Name, _)), assertz(user:setting(Name, Usual)) )).

test(any_number_from_one_pile, all(Action == [take(1, 1), take(1, 2), take(3, 1)])) :-
    action(nim([2, 0, 1], first), Action).

test(a_move_passes_the_turn, Next == nim([3, 1], second)) :-
    result(nim([3, 4], first), take(2, 3), Next).

test(a_counter_keeps_the_game_going, fail) :-
    terminal(nim([0, 1], first)).

test(the_last_counter_wins, Value == 1) :-
    utility(nim([0, 0], second), first, Value).

test(in_misere_the_last_counter_loses, Values == [-1]) :-
    answers_with(misere, true, Value, utility(nim([0, 0], second), first, Value), Values).

test(a_limit_bounds_the_take, Counts == [1, 2]) :-
    answers_with(limit, 2, Count, action(nim([9], first), take(1, Count)), Counts).

test(only_the_largest_piles_are_open, Piles == [1, 3]) :-
    answers_with(from, largest, Pile, action(nim([2, 1, 2], first), take(Pile, 1)), Piles).

:- end_tests(nim).

% Tests of the lending policy. Run with: hornbook test loans
%
% Each changes a sound application just enough to reach a limit, or just enough to pass it.

:- begin_tests(loans).

% The repayment is £455.00, which is exactly 35% of the income.
sound([ applied-date(2026, 3, 2), born-date(1990, 1, 1), work-employed,
        work_since-date(2020, 1, 1), monthly_income-1300, monthly_debts-0, amount-9750, months-24,
        credit_score-700, secured-true ]).

fact(_, applicant(case)).
fact(Changes, Fact) :-
    sound(Cells),
    (   member(Column-Value, Changes)
    ;   member(Column-Value, Cells),
        \+ memberchk(Column-_, Changes)
    ),
    Value \== blank,
    Fact =.. [Column, case, Value].

% Goal holds while the sound application, with Changes, is that of `case`.
supposing(Changes, Goal) :-
    setup_call_cleanup(forall(fact(Changes, Fact), assertz(user:Fact)),
                       once(Goal),
                       forall(fact(Changes, Fact), retract(user:Fact))).

% The first changes are allowed, and the second are not.
edge([monthly_debts-0], [monthly_debts-0.01]).
edge([amount-1000], [amount-999.99]).
edge([amount-25000, monthly_income-9000], [amount-25000.01, monthly_income-9000]).
edge([months-12, amount-1000], [months-11, amount-1000]).
edge([months-84], [months-85]).
edge([born-date(2008, 3, 2)], [born-date(2008, 3, 3)]).
edge([born-date(1953, 3, 3)], [born-date(1953, 3, 2)]).
edge([work-'Retired', work_since-blank], [work-employed, work_since-blank]).
edge([work-retired], [work-unemployed]).
edge([work_since-date(2025, 9, 2)], [work_since-date(2025, 9, 3)]).
edge([work-freelance, work_since-date(2024, 3, 2)], [work-freelance, work_since-date(2024, 3, 3)]).
edge([credit_score-560], [credit_score-559]).
edge([secured-false, amount-5000, credit_score-620],
     [secured-false, amount-5000, credit_score-619]).
edge([defaulted-date(2020, 3, 2)], [defaulted-date(2020, 3, 3)]).
edge([defaulted-date(2023, 1, 1), default_settled-date(2024, 3, 2)],
     [defaulted-date(2023, 1, 1), default_settled-date(2024, 3, 3)]).

test(at_a_limit, forall(edge(Changes, _))) :- supposing(Changes, eligible(case)).

test(past_a_limit, forall(edge(_, Changes))) :-
    supposing(Changes, ( refused(case), \+ eligible(case) )).

test(no_months_is_no_division_by_zero, fail) :- supposing([months-0], affordable(case)).

test(the_repayment_is_to_the_penny, Monthly == 174.31) :-
    supposing([secured-false, amount-5000, months-36], offer(case, Monthly)).

test(an_unknown_kind_of_work_is_not_approved, error(_)) :-
    supposing([work-emploid], eligible(case)).

test(a_limit_is_never_overstated, Allowed == 343.17) :-
    supposing([monthly_income-980.50], allowance(case, Allowed)).

:- end_tests(loans).

% A lending policy of 25 rules, for benchmarks/verdicts.py, which writes applicants.csv.

:- set_prolog_flag(decimals, exact).
:- load_facts('applicants.csv', applicant,
              [ key(id),
                columns([born:date(dmy), started:date(dmy), defaulted:date(dmy),
                         income:decimal, debts:decimal, amount:decimal, rate:decimal]),
                required([income])
              ]).

%! eligible(?Person)
%  Person is eligible for the loan.
eligible(Person) :-
    of_age(Person),
    settled(Person),
    steady_income(Person),
    affordable(Person),
    creditworthy(Person),
    \+ excluded(Person).

%! of_age(?Person)
%  Person is of an age to borrow.
of_age(Person) :-
    age(Person, Age),
    Age >= 18,
    term(Person, Months),
    Age + Months / 12 =< 75.

%! age(?Person, ?Years)
%  Person is Years years old.
age(Person, Years) :- born(Person, Born), today(Today), years_between(Born, Today, Years).

%! settled(?Person)
%  Person is settled here.
settled(Person) :- residence(Person, citizen).
settled(Person) :- residence(Person, permanent).
settled(Person) :- residence(Person, visa), days_in_work(Person, Days), Days >= 1095.

%! steady_income(?Person)
%  Person has a steady income.
steady_income(Person) :- work(Person, employed), days_in_work(Person, Days), Days >= 180.
steady_income(Person) :- work(Person, freelance), days_in_work(Person, Days), Days >= 730.
steady_income(Person) :- work(Person, retired), income(Person, Income), Income >= 1200.

%! days_in_work(?Person, ?Days)
%  Person has been in work for Days days.
days_in_work(Person, Days) :-
    started(Person, Start),
    today(Today),
    days_between(Start, Today, Days).

%! affordable(?Person)
%  Person can afford the loan.
affordable(Person) :- within_share(Person), enough_left(Person).

%! within_share(?Person)
%  Person would repay at most 35% of their income.
within_share(Person) :-
    repayment(Person, Repayment),
    income(Person, Income),
    Repayment =< Income * 0.35.

%! enough_left(?Person)
%  Person would have enough left to live on.
enough_left(Person) :-
    income(Person, Income),
    debts(Person, Debts),
    living_costs(Person, Costs),
    Income - Debts >= Costs.

%! repayment(?Person, ?Monthly)
%  Person would repay Monthly a month.
repayment(Person, Monthly) :-
    amount(Person, Amount),
    rate(Person, Rate),
    term(Person, Months),
    Monthly is ceiling(Amount * (1 + Rate) / Months).

%! living_costs(?Person, ?Costs)
%  Person needs Costs a month to live on.
living_costs(Person, Costs) :- dependants(Person, Count), Costs is 650.50 + 180.25 * Count.

%! creditworthy(?Person)
%  Person is creditworthy.
creditworthy(Person) :- score(Person, Score), Score >= 620.
creditworthy(Person) :- score(Person, Score), Score >= 540, guaranteed(Person).

%! guaranteed(?Person)
%  Person has a sound guarantor.
guaranteed(Person) :- guarantor(Person, Other), score(Other, Score), Score >= 700.

%! excluded(?Person)
%  Person is excluded.
excluded(Person) :- recent_default(Person), \+ pardoned(Person).
excluded(Person) :- flag(Person, fraud).
excluded(Person) :- overstretched(Person).

%! recent_default(?Person)
%  Person defaulted in the last six years.
recent_default(Person) :-
    defaulted(Person, Day),
    today(Today),
    years_between(Day, Today, Years),
    Years < 6.

%! pardoned(?Person)
%  Person has made up for it.
pardoned(Person) :- flag(Person, repaid).
pardoned(Person) :- score(Person, Score), Score >= 800.

%! overstretched(?Person)
%  Person already owes over half of their income.
overstretched(Person) :- debts(Person, Debts), income(Person, Income), Debts > Income * 0.5.

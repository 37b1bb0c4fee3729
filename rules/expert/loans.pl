% A lending policy: who may have a personal loan, and what to tell those who may not.
%
% This judges the invented applications in loans.csv. Name a spreadsheet of your own after `loans`,
% with the same columns, and it judges that instead:
%
%     hornbook why 'eligible(A)' loans --each 'applicant(A)' --all
%
% The policy is a list of grounds for refusal. Each is one clause, under the sentence that the
% applicant is to read, so that a decision and its letter cannot drift apart. Ages and periods are
% counted on the day of the application, and so a decision is the same whenever it is run again.

:- set_prolog_flag(decimals, exact).  % to the penny: 35% of £1,300 is £455, and not just under it

% Each column is a predicate, such as born/2. No ground would be found in a blank cell, so the
% columns that the grounds rest on are required: a row that lacks one is left undecided.

:- load_facts(given('loans.csv'), applicant,
              [ key(reference),
                columns([ applied:date(dmy), born:date(dmy), work:text, work_since:date(dmy),
                          monthly_income:decimal, monthly_debts:decimal, amount:decimal,
                          months:integer, credit_score:integer, secured:boolean,
                          defaulted:date(dmy), default_settled:date(dmy) ]),
                required([ applied, born, work, monthly_income, monthly_debts, amount, months,
                           credit_score, secured ])
              ]).


% The decision.

%! eligible(?Applicant)
%  Applicant may have the loan.
eligible(Applicant) :- applicant(Applicant), \+ refused(Applicant).

%! offer(?Applicant, -Monthly)
%  Applicant is offered the loan at Monthly pounds a month.
offer(Applicant, Monthly) :- eligible(Applicant), repayment(Applicant, Monthly).

%! refused(?Applicant)
%  Applicant has to be refused.
% @reason We lend from £1,000 to £25,000, and you asked for Asked.
refused(Applicant) :-
    amount(Applicant, Amount),
    ( Amount < 1000 ; Amount > 25000 ),
    in_pounds(Amount, Asked).

% @reason We lend for 12 to 84 months, and you asked for Months.
refused(Applicant) :-
    months(Applicant, Months),
    \+ between(12, 84, Months).

% @reason You must be 18 or over, and you were Age when you applied.
refused(Applicant) :-
    applied(Applicant, Day),
    age_on(Applicant, Day, Age),
    Age < 18.

% @reason The loan must end before you are 75, and you would be Age at the last payment, on When.
refused(Applicant) :-
    last_payment(Applicant, Day),
    age_on(Applicant, Day, Age),
    Age >= 75,
    in_words(Day, When).

% @reason We lend only to people who are employed, freelance or retired.
refused(Applicant) :-
    occupation(Applicant, unemployed).

% @reason We need to know when your present work began.
refused(Applicant) :-
    occupation(Applicant, Kind),
    months_to_settle(Kind, _),
    \+ work_since(Applicant, _).

% @reason You must have been Kind for Months months, which you will have been on When.
refused(Applicant) :-
    occupation(Applicant, Kind),
    months_to_settle(Kind, Months),
    work_since(Applicant, Start),
    date_add(Start, months(Months), Settled),
    applied(Applicant, Day),
    Day < Settled,
    in_words(Settled, When).

% @reason With this loan you would repay Total a month in all, and we allow 35% of your income,
%         which is Allowed.
refused(Applicant) :-
    repayment(Applicant, Monthly),
    monthly_debts(Applicant, Debts),
    monthly_income(Applicant, Income),
    Monthly + Debts > Income * 0.35,
    in_pounds(Monthly + Debts, Total),
    in_pounds(Income * 0.35, Allowed).

% @reason Your credit score is Score, and this loan needs at least Least.
refused(Applicant) :-
    credit_score(Applicant, Score),
    secured(Applicant, Secured),
    terms(Secured, Least, _Rate),
    Score < Least.

% @reason You defaulted on When. We can lend six years after a default, or two years after it is
%         settled.
refused(Applicant) :-
    defaulted(Applicant, Day),
    years_before_applying(Applicant, Day, Years),
    Years < 6,
    \+ made_good(Applicant),
    in_words(Day, When).


% The exceptions, and the figures that depend on the case.

%! made_good(?Applicant)
%  Applicant settled the default at least two years before applying.
made_good(Applicant) :-
    default_settled(Applicant, Day),
    years_before_applying(Applicant, Day, Years),
    Years >= 2.

%! terms(?Secured, ?Score, ?Rate)
%  A loan needs a credit score of Score, and costs Rate of its amount for each year.
terms(false, 620, 0.085).
terms(true, 560, 0.06).

%! months_to_settle(?Kind, ?Months)
%  Someone who is Kind has a steady income after Months months.
months_to_settle(employed, 6).
months_to_settle(freelance, 24).


% What follows from an application.

%! repayment(?Applicant, -Monthly)
%  Applicant would repay Monthly pounds a month.
repayment(Applicant, Monthly) :-
    amount(Applicant, Amount),
    months(Applicant, Months),
    Months > 0,
    secured(Applicant, Secured),
    terms(Secured, _Score, Rate),
    Interest is Amount * Rate * Months / 12,
    Monthly is round((Amount + Interest) / Months, 2).

%! last_payment(?Applicant, -Day)
%  Applicant would make the last payment on Day.
last_payment(Applicant, Day) :-
    applied(Applicant, Start),
    months(Applicant, Months),
    date_add(Start, months(Months), Day).

%! age_on(?Applicant, +Day, -Age)
%  Applicant is Age years old on Day.
age_on(Applicant, Day, Age) :- born(Applicant, Born), years_between(Born, Day, Age).

%! years_before_applying(?Applicant, +Day, -Years)
%  Day was Years whole years before Applicant applied.
years_before_applying(Applicant, Day, Years) :-
    applied(Applicant, Applied),
    years_between(Day, Applied, Years).

%! occupation(?Applicant, ?Kind)
%  Applicant is Kind. Any other word is an error in that row, since it would escape every ground.
occupation(Applicant, Kind) :-
    work(Applicant, Written),
    downcase_atom(Written, Word),
    must_be(oneof([employed, freelance, retired, unemployed]), Word),
    Kind = Word.


% Sums and days as a letter has them.

%! in_pounds(+Sum, -Text)
%  Sum is written Text. Part of a penny is dropped, so that a limit is never overstated.
in_pounds(Sum, Text) :- Pence is floor(Sum * 100), format(atom(Text), "£~2D", [Pence]).

%! in_words(+Day, -Text)
%  Day is written Text.
in_words(Day, Text) :-
    Day = date(_, _, Number),
    format_time(atom(Month), '%B %Y', Day),
    format(atom(Text), "~d ~w", [Number, Month]).

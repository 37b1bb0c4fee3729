% A lending policy: who may have a personal loan, and what to tell those who may not.
%
% This judges the invented applications in loans.csv. Name a spreadsheet of your own after `loans`,
% with the same columns, and it judges that instead:
%
%     hornbook why 'eligible(A)' loans --each 'applicant(A)' --all
%
% The policy is a list of terms, and each is written once, as what must hold. Above it stand the
% sentences that the applicant is to read: @reason if it is met, and @not if it is not. So a
% decision and its letter cannot drift apart. Ages and periods are counted on the day of the
% application, and so a decision is the same whenever it is run again.

:- set_prolog_flag(decimals, exact).  % to the penny: 35% of £1,300 is £455, and not just under it
:- set_prolog_flag(currency, 'GBP').


% The application. Each column is a predicate, such as born/2. In an optional column a blank means
% that there is none. Any other blank is unknown, and a decision that hangs on it is left undecided.

:- load_facts(given('loans.csv'), applicant,
              [ key(reference),
                columns([ applied:date(dmy), born:date(dmy), work:text, work_since:date(dmy),
                          monthly_income:decimal, monthly_debts:decimal, amount:decimal,
                          months:integer, credit_score:integer, secured:boolean,
                          defaulted:date(dmy), default_settled:date(dmy) ]),
                optional([work_since, defaulted, default_settled])
              ]).

%! applicant(?Applicant)
%  We have your application, Applicant.
%  @not We have no application Applicant.
%  @not We have no applications.
%! applied(?Applicant, ?Day)
%  You applied on {Day:date}.
%  @not We have no date for your application.
%! born(?Applicant, ?Day)
%  You were born on {Day:date}.
%  @not We have no date of birth for you.
%! work(?Applicant, ?Kind)
%  You gave your work as Kind.
%  @not You have not said what your work is.
%! work_since(?Applicant, ?Day)
%  Your present work began on {Day:date}.
%  @not We need to know when your present work began.
%! monthly_income(?Applicant, ?Income)
%  Your income is {Income:money} a month.
%  @not We have no figure for your income.
%! monthly_debts(?Applicant, ?Debts)
%  You pay {Debts:money} a month on other debts.
%  @not We have no figure for your other debts.
%! amount(?Applicant, ?Amount)
%  You asked for {Amount:money}.
%  @not You have not said how much you would borrow.
%! months(?Applicant, ?Months)
%  You asked to repay over {Months:plural(month, months)}.
%  @not You have not said how long you would borrow for.
%! credit_score(?Applicant, ?Score)
%  Your credit score is Score.
%  @not We have no credit score for you.
%! secured(?Applicant, ?Secured)
%  The loan would be {Secured:words(security)}.
%  @not You have not said whether the loan would be secured.
%  @not The loan would not be {Secured:words(security)}.
%! defaulted(?Applicant, ?Day)
%  You defaulted on {Day:date}.
%  @not You have no default on record.
%! default_settled(?Applicant, ?Day)
%  You settled the default on {Day:date}.
%  @not We have no record that a default was settled.


% The decision.

%! eligible(?Applicant)
%  We can accept application Applicant.
%  @not We cannot accept application Applicant.
%  @not We cannot accept any application.
eligible(Applicant) :- passes(Applicant).

%! offer(?Applicant, -Monthly)
%  We can offer the loan of application {Applicant} at {Monthly:money} a month.
%  @not We cannot offer the loan of application {Applicant} at {Monthly:money} a month.
%  @not We can offer no loan at {Monthly:money} a month.
%  @not We can make no offer on application Applicant.
%  @not We can make no offer on any application.
offer(Applicant, Monthly) :- passes(Applicant), repayment(Applicant, Monthly).

%! passes(?Applicant)
%  Nothing stands in the way of application Applicant. As working, it gives way to its reasons.
%  @working
passes(Applicant) :- applicant(Applicant), meets_terms(Applicant), \+ refused(Applicant).

%! refused(?Applicant)
%  We must refuse application Applicant. Another file may add grounds, as clauses of its own.
%  @not We have no ground to refuse application Applicant.
%  @not We have no ground to refuse any application.

% @working
refused(Applicant) :- applicant(Applicant), falls_short(Applicant).

%! falls_short(+Applicant)
%  Your application does not meet all of our terms.

% @not Your application meets all of our terms.
falls_short(Applicant) :- \+ meets_terms(Applicant).

% The table works the terms out once for both rules above, and gives one answer where two exceptions
% both apply.

:- table meets_terms/1.

%! meets_terms(+Applicant)
%  Your application meets all of our terms.
%  @working
meets_terms(Applicant) :-
    amount_in_range(Applicant),
    term_in_range(Applicant),
    old_enough(Applicant),
    ends_in_time(Applicant),
    steady_income(Applicant),
    affordable(Applicant),
    creditworthy(Applicant),
    clear_of_default(Applicant).


% The terms.

%! amount_in_range(?Applicant)
%  The amount is within the £1,000 to £25,000 that we lend.
%  @not We cannot accept the amount.

% @reason You asked for {Amount:money}, which is within the £1,000 to £25,000 that we lend.
% @not We lend from £1,000 to £25,000, and you asked for {Amount:money}.
amount_in_range(Applicant) :-
    amount(Applicant, Amount),
    Amount >= 1000,
    Amount =< 25000.

%! term_in_range(?Applicant)
%  The term is within the 12 to 84 months that we lend for.
%  @not We cannot accept the term.

% @reason You would repay over Months months, which is within the 12 to 84 that we allow.
% @not We lend for 12 to 84 months, and you asked for Months.
term_in_range(Applicant) :-
    months(Applicant, Months),
    Months >= 12,
    Months =< 84.

%! old_enough(?Applicant)
%  You are old enough to borrow.
%  @not We cannot show that you are old enough to borrow.

% @reason You were Age when you applied, and we lend from the age of 18.
% @not You must be 18 or over, and you were Age when you applied.
old_enough(Applicant) :-
    applied(Applicant, Day),
    age_on(Applicant, Day, Age),
    Age >= 18.

%! ends_in_time(?Applicant)
%  The loan would end before you are 75.
%  @not We cannot show that the loan would end before you are 75.

% @reason The loan would end before you are 75: you would be {Age} at the last payment, on
%         {Day:date}.
% @not The loan must end before you are 75, and you would be {Age} at the last payment, on
%      {Day:date}.
ends_in_time(Applicant) :-
    last_payment(Applicant, Day),
    age_on(Applicant, Day, Age),
    Age < 75.

%! steady_income(?Applicant)
%  You have a steady income.
%  @working
steady_income(Applicant) :-
    (   occupation(Applicant, retired)
    ->  true
    ;   settled_in_work(Applicant)
    ).

%! settled_in_work(?Applicant)
%  You have been in work for long enough.
%  @not We cannot count your income as steady.

% @reason You have been {Kind} since {Start:date}, which is at least the {Months} months that
%         we ask.
% @not You must have been {Kind} for {Months} months, which you will have been on {Settled:date}.
settled_in_work(Applicant) :-
    occupation(Applicant, Kind),
    months_to_settle(Kind, Months),
    in_work(Applicant, Months, Start, Settled),
    applied(Applicant, Day),
    Day >= Settled.

%! affordable(?Applicant)
%  You can afford the loan.
%  @not We cannot show that you can afford the loan.

% @reason Your repayments would be {Total:money} a month in all, which is within 35% of your income,
%         or {Allowed:money}.
% @not Your repayments would be {Total:money} a month in all, and we allow 35% of your income, which
%      is {Allowed:money}.
affordable(Applicant) :-
    outgoings(Applicant, Total),
    allowance(Applicant, Allowed),
    Total =< Allowed.

%! creditworthy(?Applicant)
%  Your credit score is high enough.
%  @not We cannot show that your credit score is high enough.

% @reason Your credit score of Score meets the Least that this loan needs.
% @not Your credit score is Score, and this loan needs at least Least.
creditworthy(Applicant) :-
    credit_score(Applicant, Score),
    secured(Applicant, Secured),
    least_score(Secured, Least),
    Score >= Least.

%! clear_of_default(?Applicant)
%  No default stands in your way.
%  @not A default stands in your way.
%  @working

% @not You defaulted on {Day:date}. We can lend six years after a default, or two years after it is
%      settled.
clear_of_default(Applicant) :-
    (   defaulted(Applicant, Day)
    ->  ( lapsed(Applicant, Day) ; made_good(Applicant) )
    ;   true
    ).

%! lapsed(?Applicant, +Day)
%  Your default on {Day:date} was at least six years before you applied.
%  @not Your default on {Day:date} was less than six years before you applied.
lapsed(Applicant, Day) :-
    years_before_applying(Applicant, Day, Years),
    Years >= 6.

%! made_good(?Applicant)
%  You settled the default at least two years before you applied.
%  @not You had not settled the default two years before you applied.
made_good(Applicant) :-
    default_settled(Applicant, Day),
    years_before_applying(Applicant, Day, Years),
    Years >= 2.


% The figures that depend on the case.

%! least_score(?Secured, ?Score)
%  A loan that is {Secured:words(security)} needs a credit score of {Score}.
least_score(false, 620).
least_score(true, 560).

%! yearly_rate(?Secured, ?Rate)
%  A loan that is {Secured:words(security)} costs {Rate:percent} of its amount for each year.
yearly_rate(false, 0.085).
yearly_rate(true, 0.06).

%! security(?Secured, ?Words)
%  The word for Secured is Words.
security(true, secured).
security(false, unsecured).

%! months_to_settle(?Kind, ?Months)
%  Someone who is Kind has a steady income after Months months.
%  @not You are Kind, and we lend only to people who are employed, freelance or retired.
months_to_settle(employed, 6).
months_to_settle(freelance, 24).


% What follows from an application. The sums are hidden, and the letter gives their results.

%! outgoings(?Applicant, -Total)
%  You would repay {Total:money} a month in all.
%  @not We cannot work out what you would repay in all.
%  @working
outgoings(Applicant, Total) :-
    repayment(Applicant, Monthly),
    monthly_debts(Applicant, Debts),
    Total is Monthly + Debts.

%! allowance(?Applicant, -Allowed)
%  We allow repayments of {Allowed:money} a month. Part of a penny is dropped.
%  @not We cannot work out what you can afford.
%  @working
allowance(Applicant, Allowed) :-
    monthly_income(Applicant, Income),
    Allowed is floor(Income * 35) / 100.

%! repayment(?Applicant, -Monthly)
%  This loan would cost you {Monthly:money} a month.
%  @not We cannot work out a repayment for this loan.

% @not This loan would cost you {Due:money} a month, not {Monthly:money}.
repayment(Applicant, Monthly) :-
    amount(Applicant, Amount),
    months(Applicant, Months),
    secured(Applicant, Secured),
    yearly_rate(Secured, Rate),
    instalment(Amount, Months, Rate, Due),
    Monthly = Due.

%! instalment(+Amount, +Months, +Rate, -Monthly)
%  The loan and its interest come to {Monthly:money} a month.
%  @not A loan cannot be spread over so few months.
%  @hidden
instalment(Amount, Months, Rate, Monthly) :-
    Months > 0,
    Interest is Amount * Rate * Months / 12,
    Monthly is round((Amount + Interest) / Months, 2).

%! last_payment(?Applicant, -Day)
%  You would make the last payment on {Day:date}.
%  @not We cannot work out when the loan would end.
%  @working
last_payment(Applicant, Day) :-
    applied(Applicant, Start),
    months(Applicant, Months),
    date_add(Start, months(Months), Day).

%! in_work(?Applicant, +Months, -Start, -Day)
%  You will have been in your work for {Months} months on {Day:date}. It began on Start.
%  @working
in_work(Applicant, Months, Start, Day) :-
    work_since(Applicant, Start),
    date_add(Start, months(Months), Day).

%! age_on(?Applicant, +Day, -Age)
%  Your age on {Day:date} is {Age}.
%  @not We cannot work out your age on {Day:date}.
%  @not We cannot work out your age.
%  @working
age_on(Applicant, Day, Age) :- born(Applicant, Born), years_between(Born, Day, Age).

%! years_before_applying(?Applicant, +Day, -Years)
%  You applied {Years:plural(whole year)} after {Day:date}.
%  @working
years_before_applying(Applicant, Day, Years) :-
    applied(Applicant, Applied),
    years_between(Day, Applied, Years).

%! occupation(?Applicant, ?Kind)
%  You are Kind. Any other word than these four is an error in that row, to be put right by hand.
%  @not You are not Kind.
%  @not You have not said what your work is.
%  @working
occupation(Applicant, Kind) :-
    work(Applicant, Written),
    downcase_atom(Written, Word),
    must_be(oneof([employed, freelance, retired, unemployed]), Word),
    Kind = Word.

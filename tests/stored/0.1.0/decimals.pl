% Saved by Hornbook, format 1
:- op(700, xfx, costs).
:- set_prolog_flag(decimals, exact).

:- dynamic paid/2.

:- table share/2.
share(Item, Share) :-
    Item costs Price,
    Share is Price*0.1.

reading(before, 0.1e0).
reading(exact, 0.35).
reading(float, 1.75e0).
reading(long, 1234567890.0123456789).
reading(third, 250r3).
reading(after, 0.2e0).
reading(again, -0.07).

café costs 4.2.
thé costs 0.1.
"gâteau"costs 12.

both(0.25, 0.25e0).

affords(Income, Rent) :-
    Rent=<Income*0.35.

scaled(X, Y) :-
    Y is X*0.5e0.

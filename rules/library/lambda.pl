% Lambdas in the other common spelling, as in maplist(\X^Y^(Y is 2 * X), Numbers, Doubles).

:- module(lambda, [
    (\)/1, (\)/2, (\)/3, (\)/4, (\)/5, (^)/3, (^)/4, (^)/5, (^)/6
]).

:- meta_predicate
    \(0), \(1, ?), \(2, ?, ?), \(3, ?, ?, ?), \(4, ?, ?, ?, ?), ^(?, 0, ?), ^(?, 1, ?, ?),
    ^(?, 2, ?, ?, ?), ^(?, 3, ?, ?, ?, ?).

%! \(:Lambda)
%! \(:Lambda, ?A)
%! \(:Lambda, ?A, ?B)
%! \(:Lambda, ?A, ?B, ?C)
%! \(:Lambda, ?A, ?B, ?C, ?D)
%  Lambda, once copied, holds for the arguments.
\(Lambda) :- copy_term_nat(Lambda, Copy), call(Copy).
\(Lambda, A) :- copy_term_nat(Lambda, Copy), call(Copy, A).
\(Lambda, A, B) :- copy_term_nat(Lambda, Copy), call(Copy, A, B).
\(Lambda, A, B, C) :- copy_term_nat(Lambda, Copy), call(Copy, A, B, C).
\(Lambda, A, B, C, D) :- copy_term_nat(Lambda, Copy), call(Copy, A, B, C, D).

%! ^(?Parameter, :Body, ?A)
%! ^(?Parameter, :Body, ?A, ?B)
%! ^(?Parameter, :Body, ?A, ?B, ?C)
%! ^(?Parameter, :Body, ?A, ?B, ?C, ?D)
%  Body holds with A as Parameter, and with any other arguments added.
^(A, Body, A) :- call(Body).
^(A, Body, A, B) :- call(Body, B).
^(A, Body, A, B, C) :- call(Body, B, C).
^(A, Body, A, B, C, D) :- call(Body, B, C, D).

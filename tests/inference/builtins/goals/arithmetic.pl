% Evaluating, comparing, and the relations between numbers.
t(X is 1 + 2).
t(X is 1.5 + 2).
t(X is 1r2 + 1r2).
t(X is 1r3 + 0.5).
t(X is 2**64 + 1).
t(X is 2**64 - 2**64).
t(X is -(2**64)).
t(X is - 0.0).
t(X is +(3)).
t(X is 2**62 * 2**62).
t(X is 1r3 * 3).
t(X is 1.0e308 * 10).
t(X is 1.0e308 + 1.0e308).
t(X is 2**2000 * 1.0).
t(X is 2**2000 + 1.0).
t(X is 7 / 2).
t(X is 6 / 2).
t(X is 6 / -2).
t(X is -7 / 2).
t(X is 6.0 / 2).
t(X is 1 / 0).
t(X is 0 / 0).
t(X is 1 / 0.0).
t(X is 0 / 0.0).
t(X is 0.0 / 0).
t(X is 1.0 / 0).
t(X is 1r2 / 2).
t(X is 1r2 / 0).
t(X is 2 / 1r2).
t(X is 10**30 / 10**28).
t(X is 10**30 / 7).
t(X is 10**400 / 3).
t(X is 1.0e-320 / 1.0e10).
t(X is 7 // 2).
t(X is -7 // 2).
t(X is 7 // -2).
t(X is -7 // -2).
t(X is 0 // -2).
t(X is 7 // 0).
t(X is 7.0 // 2).
t(X is 7 // 1r2).
t(X is -(10**20) // 3).
t(X is 7 mod -2).
t(X is -7 mod 2).
t(X is 7 mod 0).
t(X is 7.5 mod 2).
t(X is 10**20 mod -7).
t(X is 7 rem -2).
t(X is -7 rem -2).
t(X is 7 rem 0).
t(X is -(10**20) rem 7).
t(X is 7 div -2).
t(X is -7 div -2).
t(X is 7 div 0).
t(X is 1 div 2.0).
t(X is gcd(12, 18)).
t(X is gcd(-12, 18)).
t(X is gcd(0, 0)).
t(X is gcd(2**70, 6**30)).
t(X is gcd(1.0, 2)).
t(X is lcm(4, 6)).
t(X is lcm(-4, 6)).
t(X is lcm(0, 6)).
t(X is 1 << 70).
t(X is -1 << 70).
t(X is 8 << -2).
t(X is 8 >> -2).
t(X is -8 >> 100).
t(X is 2**70 >> 69).
t(X is 0 << 1000).
t(X is 1.0 << 2).
t(X is 2**70 /\ (2**71 - 1)).
t(X is 2**70 \/ 1).
t(X is xor(2**70, -1)).
t(X is \ 5).
t(X is \ (2**70)).
t(X is \ 1.0).
t(X is 1 /\ 1.0).
t(X is msb(1000)).
t(X is msb(2**70)).
t(X is msb(0)).
t(X is msb(-1)).
t(X is msb(1.0)).
t(X is lsb(1000)).
t(X is lsb(0)).
t(X is popcount(255)).
t(X is popcount(0)).
t(X is popcount(-1)).
t(X is getbit(5, 2)).
t(X is getbit(5, 100)).
t(X is getbit(-1, 1)).
t(X is powm(2, 100, 1001)).
t(X is powm(2, -1, 3)).
t(X is powm(2, 1, 0)).
t(X is 2 ** 3).
t(X is 2 ** -1).
t(X is 2 ^ -1).
t(X is 2 ^ 100).
t(X is -2 ^ 3).
t(X is 3 ^ 50).
t(X is 0 ^ 0).
t(X is 0 ** 0.0).
t(X is 0.0 ** 0).
t(X is 2.0 ** 0).
t(X is 1 ** 2.0).
t(X is 1.0 ** 2).
t(X is 1 ^ -5).
t(X is -1 ^ -5).
t(X is -1 ^ -4).
t(X is -1 ^ (10**30)).
t(X is 0 ^ (10**30)).
t(X is 0 ^ -1).
t(X is 0.0 ** -1).
t(X is 0 ** 2.0).
t(X is 0.0 ** 2).
t(X is -1 ** 2.0).
t(X is 2.0 ** 3).
t(X is 2 ** 3.0).
t(X is 2 ** 0.5).
t(X is -8 ** 0.5).
t(X is -8.0 ** 3).
t(X is -8 ** 1r3).
t(X is 8 ^ 2r3).
t(X is 8 ^ -1r3).
t(X is 2 ** 1r2).
t(X is -4 ** 1r2).
t(X is 4r9 ** 1r2).
t(X is 1r2 ** -2).
t(X is 2r3 ** 3).
t(X is 1r4 ** 0.5).
t(X is 10.0 ** 400).
t(X is 10 ** -2).
t(X is 4.0 ** 1r2).
t(X is max(1, 2.0)).
t(X is max(2, 1.0)).
t(X is max(1, 1.0)).
t(X is max(1.0, 1)).
t(X is min(1, 1.0)).
t(X is min(1.0, 1)).
t(X is min(1r2, 1)).
t(X is max(nan, 1)).
t(X is max(1, nan)).
t(X is min(nan, 1)).
t(X is min(1, nan)).
t(X is min(0.0, -0.0)).
t(X is max(-0.0, 0.0)).
t(X is max(2**70, 3)).
t(X is min(inf, 3)).
t(X is max(inf, 3)).
t(X is max(-inf, 3)).
t(X is abs(-3)).
t(X is abs(-3.5)).
t(X is abs(-1r2)).
t(X is abs(-(2**70))).
t(X is abs(-inf)).
t(X is sign(-3)).
t(X is sign(0)).
t(X is sign(2.5)).
t(X is sign(-0.0)).
t(X is sign(-1r2)).
t(X is sign(nan)).
t(X is copysign(2, -0.0)).
t(X is copysign(2.0, -1)).
t(X is copysign(-2.5, 1.0)).
t(X is copysign(2, 3.0)).
t(X is nexttoward(1, 2)).
t(X is nexttoward(0.0, -1)).
t(X is integer(2.5)).
t(X is integer(-2.5)).
t(X is integer(0.49999999999999994)).
t(X is integer(7r2)).
t(X is integer(1.0e20)).
t(X is round(2.4)).
t(X is round(-0.5)).
t(X is round(-7r2)).
t(X is round(2**70 + 1)).
t(X is round(4503599627370497.0)).
t(X is truncate(-2.7)).
t(X is truncate(7r2)).
t(X is truncate(1.0e20)).
t(X is floor(-2.1)).
t(X is floor(-7r2)).
t(X is floor(3)).
t(X is ceiling(2.1)).
t(X is ceiling(-0.5)).
t(X is ceil(7r2)).
t(X is integer(inf)).
t(X is floor(nan)).
t(X is truncate(inf)).
t(X is ceiling(inf)).
t(X is float(3)).
t(X is float(1r3)).
t(X is float(2**70)).
t(X is float(10**400)).
t(X is float(inf)).
t(X is float_integer_part(-2.5)).
t(X is float_integer_part(3)).
t(X is float_integer_part(7r2)).
t(X is float_fractional_part(-2.5)).
t(X is float_fractional_part(3)).
t(X is float_fractional_part(-7r2)).
t(X is 1 rdiv 3).
t(X is 4 rdiv 2).
t(X is 1 rdiv 0).
t(X is 1.0 rdiv 2).
t(X is 1r2 rdiv 1r3).
t(X is rational(0.25)).
t(X is rational(0.1)).
t(X is rational(3)).
t(X is rational(nan)).
t(X is rationalize(0.1)).
t(X is rationalize(-0.35)).
t(X is rationalize(3.0)).
t(X is rationalize(0.0)).
t(X is rationalize(3.14159)).
t(X is rationalize(pi)).
t(X is rationalize(inf)).
t(X is numerator(-2r6)).
t(X is numerator(5)).
t(X is numerator(0.5)).
t(X is denominator(2r6)).
t(X is denominator(5)).
t(X is sqrt(16)).
t(X is sqrt(2)).
t(X is sqrt(-1)).
t(X is sqrt(1r4)).
t(X is sqrt(10**400)).
t(X is exp(0)).
t(X is exp(1)).
t(X is exp(1000)).
t(X is exp(-1000)).
t(X is log(1)).
t(X is log(e)).
t(X is log(0)).
t(X is log(0.0)).
t(X is log(-1)).
t(X is log(10**400)).
t(X is log10(1000)).
t(X is log10(0)).
t(X is log10(-1)).
t(X is sin(0)).
t(X is sin(pi / 2)).
t(X is cos(pi)).
t(X is tan(0.5)).
t(X is asin(1)).
t(X is asin(2)).
t(X is acos(1)).
t(X is acos(-2)).
t(X is atan(1)).
t(X is atan(1, 2)).
t(X is atan2(1, -1)).
t(X is atan2(0, 0)).
t(X is atan2(-0.0, -1)).
t(X is sinh(1)).
t(X is sinh(1000)).
t(X is cosh(1)).
t(X is tanh(1)).
t(X is asinh(1)).
t(X is acosh(2)).
t(X is acosh(0)).
t(X is atanh(0.5)).
t(X is atanh(1)).
t(X is atanh(2)).
t(X is erf(1)).
t(X is round(exp(lgamma(6)))).
t(X is lgamma(0)).
t(X is pi).
t(X is e).
t(X is inf).
t(X is -inf).
t(X is nan).
t(X is epsilon).
t(X is inf + 1).
t(X is inf - inf).
t(X is inf * 0).
t(X is nan + 1).
t(X is 1.0 / inf).
t(X is eval(1 + 2)).
t(X is random(1)).
t(X is random(0)).
t(X is random(1.5)).
t(X is pi()).
t(X is [0'a]).
t(X is [a]).
t(X is "a").
t(X is [1.5]).
t(X is [-1]).
t(X is [_]).
t(X is []).
t(X is foo).
t(X is foo(1)).
t(X is foo(1, 2)).
t(X is e(1)).
t(X is _ + 1).
t(X is 1 + a).
t(X is sin(_)).
t(X is sin(a)).
t(1 =:= 1.0).
t(1r2 =:= 0.5).
t(1r3 < 0.34).
t(2**70 > 1.0e20).
t(2**70 =:= 2.0**70).
t(10**400 > 1.0e308).
t(nan =:= nan).
t(nan =\= nan).
t(nan < 1).
t(inf > 10**30).
t(1 < a).
t(_ < 1).
t(1.0 is 1).
t((_ is 7**20000, X is msb(7**20000))).
t(\+ \+ (X is 7**20000, atom_length(X, L), write(L))).
t(\+ \+ (X is 7**20000, number_codes(X, C), number_codes(Y, C), X == Y)).
t(succ(1, X)).
t(succ(X, 1)).
t(succ(X, 0)).
t(succ(1, 2)).
t(succ(1, 3)).
t(succ(_, _)).
t(succ(-1, _)).
t(succ(_, -1)).
t(succ(a, _)).
t(succ(1.0, _)).
t(succ(1, a)).
t(succ(1, -1)).
t(succ(18446744073709551615, X)).
t(succ(X, 18446744073709551616)).
t(plus(1, 2, X)).
t(plus(1, X, 3)).
t(plus(X, 2, 3)).
t(plus(1, 2, 3)).
t(plus(1, 2, 4)).
t(plus(1, _, _)).
t(plus(1.5, 2, X)).
t(plus(1r2, X, 1)).
t(plus(a, 1, _)).
t(divmod(-7, 2, Q, R)).
t(divmod(7, -2, Q, R)).
t(divmod(1, 0, _, _)).
t(divmod(1.0, 2, _, _)).
t(divmod(_, 2, _, _)).
t(nth_integer_root_and_remainder(2, 17, X, R)).
t(nth_integer_root_and_remainder(3, -28, X, R)).
t(nth_integer_root_and_remainder(5, 100000000000000000000000000000001, X, R)).
t(nth_integer_root_and_remainder(2, -1, _, _)).
t(nth_integer_root_and_remainder(0, 1, _, _)).
t(nth_integer_root_and_remainder(7, 0, X, R)).
t(rational(2r6, N, D)).
t(rational(5, N, D)).
t(rational(0.5, _, _)).
t(rational(_, _, _)).
t(float_class(1.0, C)).
t(float_class(0.0, C)).
t(float_class(1.0e-310, C)).
t(float_class(1.0Inf, C)).
t(float_class(1.5NaN, C)).
t(float_class(a, _)).
t(current_arithmetic_function(sin(_))).
t(current_arithmetic_function(pi)).
t(current_arithmetic_function(foo(_))).
t(current_arithmetic_function(1)).
t(abs(-2, X)).
t(pow(2, 3, X)).
t(pow(2.0, 3, X)).
t(sqrt(4, X)).
t(log(1, X)).
t(log10(100, X)).
t(sin(0, X)).
t(cos(0, X)).
t(tan(0, X)).
t(asin(0, X)).
t(acos(1, X)).
t(atan(0, X)).
t(atan2(1, 1, X)).
t(sign(-2, X)).
t(round(2.5, X)).
t(floor(2.5, X)).

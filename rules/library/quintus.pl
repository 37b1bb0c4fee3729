% Arithmetic functions as predicates, as older Prologs had them.

:- module(quintus, [
    abs/2, sign/2, round/2, truncate/2, floor/2, sqrt/2, pow/3, log/2, log10/2,
    sin/2, cos/2, tan/2, asin/2, acos/2, atan/2, atan2/3
]).

%! abs(+Number, -Size)
%  Size is Number without its sign.
abs(Number, Size) :- Size is abs(Number).

%! sign(+Number, -Sign)
%  Sign is -1, 0 or 1 as Number is below, at or above zero.
sign(Number, Sign) :- Sign is sign(Number).

%! round(+Number, -Integer)
%  Integer is the nearest to Number.
round(Number, Integer) :- Integer is round(Number).

%! truncate(+Number, -Integer)
%  Integer is Number without its fraction.
truncate(Number, Integer) :- Integer is truncate(Number).

%! floor(+Number, -Integer)
%  Integer is Number rounded down.
floor(Number, Integer) :- Integer is floor(Number).

%! sqrt(+Number, -Root)
%  Root is the square root of Number.
sqrt(Number, Root) :- Root is sqrt(Number).

%! log(+Number, -Logarithm)
%  Logarithm is the natural logarithm of Number.
log(Number, Logarithm) :- Logarithm is log(Number).

%! log10(+Number, -Logarithm)
%  Logarithm is that of Number to base ten.
log10(Number, Logarithm) :- Logarithm is log10(Number).

%! sin(+Number, -Sine)
%  Sine is the sine of Number.
sin(Number, Sine) :- Sine is sin(Number).

%! cos(+Number, -Cosine)
%  Cosine is the cosine of Number.
cos(Number, Cosine) :- Cosine is cos(Number).

%! tan(+Number, -Tangent)
%  Tangent is the tangent of Number.
tan(Number, Tangent) :- Tangent is tan(Number).

%! asin(+Number, -Angle)
%  Angle has the sine Number.
asin(Number, Angle) :- Angle is asin(Number).

%! acos(+Number, -Angle)
%  Angle has the cosine Number.
acos(Number, Angle) :- Angle is acos(Number).

%! atan(+Number, -Angle)
%  Angle has the tangent Number.
atan(Number, Angle) :- Angle is atan(Number).

%! atan2(+Y, +X, -Angle)
%  Angle is the direction of the point at X and Y.
atan2(Y, X, Angle) :- Angle is atan2(Y, X).

%! pow(+Base, +Exponent, -Power)
%  Power is Base raised to Exponent.
pow(Base, Exponent, Power) :- Power is Base ** Exponent.

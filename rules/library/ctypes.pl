% Tests on character codes, by the names that C gives them.

:- module(ctypes, [
    is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1,
    is_graph/1, is_lower/1, is_upper/1, is_print/1, is_punct/1, is_space/1, is_white/1,
    is_endline/1, is_newline/1, is_period/1, is_quote/1, to_lower/2, to_upper/2, upper_lower/2
]).

%! is_alnum(?Code)
%  Code is a letter or a digit.
is_alnum(Code) :- code_type(Code, alnum).

%! is_alpha(?Code)
%  Code is a letter.
is_alpha(Code) :- code_type(Code, alpha).

%! is_ascii(?Code)
%  Code is in ASCII.
is_ascii(Code) :- code_type(Code, ascii).

%! is_cntrl(?Code)
%  Code is a control character.
is_cntrl(Code) :- code_type(Code, cntrl).

%! is_csym(?Code)
%  Code is a letter, a digit or the underscore.
is_csym(Code) :- code_type(Code, csym).

%! is_csymf(?Code)
%  Code is a letter or the underscore.
is_csymf(Code) :- code_type(Code, csymf).

%! is_digit(?Code)
%  Code is a digit.
is_digit(Code) :- code_type(Code, digit).

%! is_graph(?Code)
%  Code is a character that leaves a mark.
is_graph(Code) :- code_type(Code, graph).

%! is_lower(?Code)
%  Code is a small letter.
is_lower(Code) :- code_type(Code, lower).

%! is_upper(?Code)
%  Code is a capital letter.
is_upper(Code) :- code_type(Code, upper).

%! is_print(?Code)
%  Code is a character that can be printed.
is_print(Code) :- code_type(Code, print).

%! is_punct(?Code)
%  Code is a mark that is neither a letter nor a digit.
is_punct(Code) :- code_type(Code, punct).

%! is_space(?Code)
%  Code is white space, a line's end included.
is_space(Code) :- code_type(Code, space).

%! is_white(?Code)
%  Code is a space or a tab.
is_white(Code) :- code_type(Code, white).

%! is_endline(?Code)
%  Code is the end of a line.
is_endline(Code) :- code_type(Code, end_of_line).

%! is_newline(?Code)
%  Code is a line feed.
is_newline(Code) :- code_type(Code, newline).

%! is_period(?Code)
%  Code is the end of a sentence.
is_period(Code) :- code_type(Code, period).

%! is_quote(?Code)
%  Code is a quotation mark.
is_quote(Code) :- code_type(Code, quote).

%! to_lower(+Code, -Lower)
%  Code as a small letter is Lower.
to_lower(Code, Lower) :- code_type(Code, to_upper(Found)), Lower = Found.

%! to_upper(+Code, -Upper)
%  Code as a capital is Upper.
to_upper(Code, Upper) :- code_type(Code, to_lower(Found)), Upper = Found.

%! upper_lower(?Upper, ?Lower)
%  Upper is the capital of the small letter Lower.
upper_lower(Upper, Lower) :- code_type(Upper, upper(Lower)).

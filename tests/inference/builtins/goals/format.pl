% format/1,2,3, with_output_to/2 and writef/1,2.

f(Template, Arguments, Text) :- format(string(Text), Template, Arguments).
t(format(hello)).
t(format("a~nb")).
t(format([104,105])).
t(format([h,i])).
t(format("")).
t(format([])).
t(format("~w", hello)).
t(format("~w", [[a,b]])).
t(format("~w and ~w", [a,"s"])).
t(format("~w", f(x))).
t(format("~q ~q ~q", ['A b', "s", [a,'B']])).
t(format("~p", ['A b'-'$VAR'(1)])).
t(format("~k", [[a,'B',X,X,_,1+2]])).
t(format("~W", [f('A',1+2), [quoted(true),ignore_ops(true)]])).
t(format("~a~a~a", [a,"b",1])).
t(format("~a", [f(x)])).
t(format("~a", [[a]])).
t(format("~i~w", [a,b])).
t(format("~i", [])).
t(format("~~ ~2~")).
% Numbers
t(format("~d", [42])).
t(format("~d", [-42])).
t(format("~d", [1+2])).
t(format("~d", [1.0])).
t(format("~d", [a])).
t(format("~d", [_])).
t(format("~2d", [314])).
t(format("~2d", [-5])).
t(format("~2d", [0])).
t(format("~0d", [7])).
t(format("~D", [1234567])).
t(format("~D", [-123])).
t(format("~D", [-123456])).
t(format("~2D", [1234567])).
t(format("~D", [123456789012345678901234567890])).
t(format("~I", [1000000])).
t(format("~2I", [10000])).
t(format("~:d", [1234567])).
t(format("~f", [1.5])).
t(format("~2f", [3.14159])).
t(format("~0f ~0f ~0f", [0.5,1.5,2.5])).
t(format("~2f", [2])).
t(format("~0f", [2])).
t(format("~20f", [0.1])).
t(format("~2f", [-0.001])).
t(format("~2f", [1r3])).
t(format("~30f", [2r3])).
t(format("~0f ~1f", [5r2,-1r4])).
t(format("~2f", [100000000000000000000000000000001])).
t(format("~1f", [1.0e22])).
t(format("~2f", [1+2])).
t(format("~2f", [a])).
t(format("~2f", [_])).
t(format("~f ~f", [inf,nan])).
t(format("~*f", [3,2.0])).
t(format("~e", [1])).
t(format("~3e", [12345.678])).
t(format("~0e", [15.0])).
t(format("~e", [1r3])).
t(format("~g", [1.5])).
t(format("~2g", [12345])).
t(format("~g", [1.0e-7])).
t(format("~3e", [10**400])).
t(format("~3e", [2**2000])).
t(format("~8r", [64])).
t(format("~16r ~16R", [255,255])).
t(format("~2r", [-5])).
t(format("~36r", [123456789012345678901234567890])).
t(format("~2r", [0])).
t(format("~r", [9])).
t(format("~1r", [1])).
t(format("~37r", [1])).
t(format("~8r", [1.0])).
% Characters and lines
t(format("~s", [[104,105]])).
t(format("~s", ["hi"])).
t(format("~s", [[h,i]])).
t(format("~s", [[]])).
t(format("~s", [1])).
t(format("~c~c", [104,955])).
t(format("~3c", [120])).
t(format("~*c", [3,45])).
t(format("~0c", [120])).
t(format("~c", [a])).
t(format("~c", [-1])).
t(format("~*c", [a,1])).
t(format("~*c", [-1,1])).
t(format("a~3nb~0n")).
t(format("~Na~N~Nb")).
t(write(a), format("~Nb")).
% Columns
t(format("a~t~10|b")).
t(format("~ta~10|b")).
t(format("~ta~t~10|b")).
t(format("~ta~t~t~11|b")).
t(format("~`-t~30|")).
t(format("~`-t~`*t~7|")).
t(format("~46t~5|")).
t(format("~w~10|~w", [a,b])).
t(format("~w~t~5+~w~t~5+~w", [a,b,c])).
t(format("abcdef~3|x~3+y~+z~|w")).
t(format("~t~2f~10+~t~D~12+", [3.14159,1000000])).
t(format("~t~w~*|", [a,6])).
t(format("~`0t~d~4|", [42])).
t(format("a~t~4+b\nc~t~4+d")).
t(format("a~t~4|b~nc~t~4|d")).
t(format("a~t~4+b~nc~t~4+d")).
t(format("ab~|~tc~4+")).
t(write(abc), format("~tx~8|")).
t(write(ab), format("~w~6+~w", [c,d])).
t(format("~ta")).
t(format("é~t~4|λ")).
t(format("~*t~6|", [42])).
% Goals
t(format("a~@c", [write(b)])).
t(format("~t~@~6|", [write(b)])).
t(format("~@", [fail])).
t(format("a~@b", [throw(x)])).
t(format("~@~@", [format("~w", [a]), nl])).
% Mistakes
t(format("~w")).
t(format("~w ~w", [a])).
t(format("hi", [a])).
t(format("hi", a)).
t(format("~z", [a])).
t(format("abc~")).
t(format(_, [])).
t(format(f(x), [])).
t(format(12, [])).
% Sinks
t(format(atom(_), "~w", [a])).
t(format(string(_), "~w", [a])).
t(format(codes(_), "ab", [])).
t(format(codes(_,_), "ab", [])).
t(format(chars(_), "ab", [])).
t(format(chars(_,[c]), "ab", [])).
t(format(atom(a), "b", [])).
t(format(atom(_), "~d", [12])).
t(write(abc), f("~tx~4|", [], _)).
t(format(user_output, "a", [])).
t(format(foo(_), "a", [])).
t(format(foo, "a", [])).
t(format(_, "a", [])).
t(format(user_input, "a", [])).
t(with_output_to(atom(_), write(a))).
t(with_output_to(string(_), (write(a), nl))).
t(with_output_to(codes(_), write(a))).
t(with_output_to(codes(_,_), write(a))).
t(with_output_to(chars(_), true)).
t(with_output_to(atom(_), member(_, [1,2]))).
t(with_output_to(atom(_), (write(a), fail)) ; write(b)).
t(catch(with_output_to(atom(_), (write(a), throw(x))), x, write(b))).
t(with_output_to(atom(_), (write(a), with_output_to(atom(_), write(b)), write(c)))).
t(with_output_to(atom(_), write(user_output, a))).
t(with_output_to(atom(b), write(a))).
t(with_output_to(foo(_), true)).
t(with_output_to(_, true)).
t(with_output_to(atom(_), _)).
t(writef('a\\nb\\lc')).
t(writef('%w and %d', [a,'B'])).
t(writef('%p %s', ['A b',[104]])).
t(writef('%5L|%5R|%6C|', [l,r,c])).
t(writef('%n%r\\65\\%', [65,ab,2])).
t(writef("%w %w", [x])).
t(ansi_format([bold,fg(red)], "a~w", [b])).
t(writef("%t %w", [a, b])).
t(writef("%t|%p|%q|%d|%w", ['A b'+1, 'A b'+1, 'A b'+1, 'A b'+[1,2], 'A b'+1])).
t(writef("%t|%q|%d|%w|%p", ['$VAR'(1),'$VAR'(1),'$VAR'(1),'$VAR'(1),"s"])).
t(writef("%d %d %d", ["s",{a,b},- 1])).
t(writef("%f%w", [a])).
t(writef("%5l|%5r|%5c|%6c|%2c|%1l|", [a,b,c,d,long,long])).
t(writef("%5L|%5R|%5C|%4C|%4C|", [1.5,"s",12,a,abc])).
t(writef("%5L|", [f(x)])).
t(writef("%5L|", [[a]])).
t(writef("%5L|", [[]])).
t(writef("%0L|%L|%w", [a,b])).
t(writef("%5x|%w", [a,b])).
t(writef("%5|%w", [a,b])).
t(writef("%j|%w", [a,b])).
t(writef("%i|%w", [a,b])).
t(writef("%a|%e|%g|%c|%%|%w", [a,b])).
t(writef("%%w", [a,b])).
t(writef("%s|%w", [[104,105],b])).
t(writef("%s|%w", [[h,i],b])).
t(writef("%s|%w", [[],b])).
t(writef("%n|%w", [a,b])).
t(writef("%n|%w", [0x20ac,b])).
t(writef("%n|%w", [f(x),b])).
t(writef("%r|%w", [a,0,b])).
t(writef("%r|%w", [a,-1,b])).
t(writef("%r|%w", [a,1+1,b])).
t(writef("%r|%w", [a,x,b])).
t(writef("%r|%w", ['A b'+1,2,b])).
t(writef("%r|%w", [a])).
t(writef('\\n\\l\\t\\\\\\%w\\q\\e\\7\\65\\0651\\8364\\', [a])).
t(writef('\\65\\\\66\\x', [])).
t(writef('\\300|\\999', [])).
t(writef(`a%w`, [b])).
t(writef([a,b], [])).
t(writef([], [])).
t(writef('%w')).
t(writef('%5L')).
t(writef('\\%w\\n')).
t(writef('%w', [a,b])).
t(swritef(S, '%5L%w', [a, b])).
t(swritef(S, 'a\\r')).
t(writef('%3R|%3L|%3C|%5C|', [abc, abc, abc, abcd])).

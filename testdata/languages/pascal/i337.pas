// Adds up the torque over a lone side block, the only support that can tip.
program i337;

var
  level: array[0..2000001] of set of 1..3;
  top: longint;

function Topples(k: longint): boolean;
var
  j, p, side, weight, moment: longint;
begin
  if (k < 1) or (k >= top) then exit(false);
  if level[k] = [] then exit(true);
  if level[k] = [1] then side := -1
  else if level[k] = [3] then side := 1
  else exit(false);
  weight := 0;
  moment := 0;
  for j := k + 1 to top do
    for p := 1 to 3 do
      if p in level[j] then
      begin
        inc(weight);
        if not odd(j - k) then inc(moment, 2 * (p - 2));
      end;
  Topples := side * moment < weight;
end;

procedure Play(var source, target: text);
var
  step, k, taken, put: longint;
begin
  read(source, top);
  for k := 1 to top do level[k] := [1, 2, 3];
  step := 0;
  while not seekeof(source) do
  begin
    read(source, k, taken, put);
    inc(step);
    exclude(level[k], taken);
    if level[top] = [] then dec(top);
    if Topples(k) then
    begin
      writeln(target, step, ' az eltávolítás miatt');
      exit;
    end;
    if (top = 0) or (put in level[top]) then inc(top);
    include(level[top], put);
    if Topples(k) or Topples(top - 1) then
    begin
      writeln(target, step, ' az elhelyezés miatt');
      exit;
    end;
  end;
  writeln(target, 0);
end;

var
  source, target: text;
begin
  assign(source, paramstr(1));
  reset(source);
  assign(target, paramstr(2));
  rewrite(target);
  Play(source, target);
  close(source);
  close(target);
end.

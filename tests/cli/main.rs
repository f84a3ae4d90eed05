mod solve;

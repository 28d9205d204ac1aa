package Press::Log;
1;

int sell(void);

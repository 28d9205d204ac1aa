int old(void);

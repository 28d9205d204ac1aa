int rate(void);

int opening_hour(void);

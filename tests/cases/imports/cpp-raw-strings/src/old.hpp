struct Old {};

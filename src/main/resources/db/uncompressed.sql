-- PostgreSQL would compress these long values, which are compressed already or last only seconds.
ALTER TABLE entry ALTER body SET STORAGE EXTERNAL;
ALTER TABLE flight ALTER writes SET STORAGE EXTERNAL;
ALTER TABLE pass_page ALTER units SET STORAGE EXTERNAL;

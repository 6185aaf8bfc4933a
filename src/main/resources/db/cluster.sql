-- All counters draw from one sequence, which no transaction can keep locked.
CREATE SEQUENCE number;

-- Reserves a run of numbers and returns the last.
CREATE FUNCTION reserve(count INTEGER) RETURNS BIGINT LANGUAGE plpgsql AS $$
DECLARE
  last BIGINT;
BEGIN
  PERFORM pg_advisory_lock('number'::regclass::int, 0);
  last := setval('number', nextval('number') + count - 1);
  PERFORM pg_advisory_unlock('number'::regclass::int, 0);
  RETURN last;
END $$;

-- These are filled and emptied all day.
ALTER TABLE queue SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 10000, vacuum_truncate = off);
ALTER TABLE flight SET (vacuum_truncate = off);

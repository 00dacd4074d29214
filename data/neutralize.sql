-- Odoo runs this on a copy that is made for testing, after it has switched off the scheduled actions. The copy may not
-- have been upgraded yet, so this uses only columns that the first release had.

-- Stop All AI holds whatever else is switched on again. The new revision empties the workers' caches.
INSERT INTO ir_config_parameter (key, value)
VALUES ('ai_gate.stopped', 'True'), ('ai_gate.revision', md5(random()::text))
    ON CONFLICT (key) DO UPDATE SET value = excluded.value;

-- A copy often runs with the original's environment, so the names of the keys there go too.
UPDATE ai_provider SET active = false, stored_key = NULL, key_name = NULL;
UPDATE ai_mcp_server SET active = false, stored_key = NULL, key_name = NULL;
UPDATE ai_search_engine SET active = false, stored_key = NULL, key_name = NULL;
-- A copy that used a refresh token would also end the original's sign-in. Older releases lack the table.
DO $$ BEGIN
    IF to_regclass('ai_mcp_sign_in') IS NOT NULL THEN DELETE FROM ai_mcp_sign_in; END IF;
END $$;

-- The MCP endpoint, and its clients' keys and connections.
DELETE FROM ir_config_parameter WHERE key = 'ai_gate.mcp_server';
DELETE FROM res_users_apikeys WHERE scope = 'ai_gate.mcp';
DO $$ BEGIN
    IF to_regclass('ai_mcp_connection') IS NOT NULL THEN
        DELETE FROM ai_mcp_token;
        UPDATE ai_mcp_connection
           SET state = 'ended', cause = 'revoked', ended_at = now() AT TIME ZONE 'UTC'
         WHERE state != 'ended';
    END IF;
END $$;

-- The original's unfinished work must not go on when someone sets up a provider to test with.
UPDATE ai_task SET paused = true WHERE paused IS NOT TRUE;
UPDATE ai_work_item SET state = 'cancelled' WHERE state IN ('queued', 'running', 'waiting');
UPDATE ai_inbox_request SET state = 'cancelled' WHERE state IN ('queued', 'running', 'waiting');
UPDATE ai_run
   SET state = 'cancelled', claim = NULL, ended_at = now() AT TIME ZONE 'UTC'
 WHERE state IN ('queued', 'running', 'waiting');
DELETE FROM ai_run_lease;
UPDATE ai_pending_write
   SET state = 'expired', code = 'withdrawn', decided_at = now() AT TIME ZONE 'UTC',
       settlement = '{"code": "withdrawn", "status": "error"}'
 WHERE state IN ('pending', 'approved');

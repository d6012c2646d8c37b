-- From format 3 to format 4.

-- Naming's rules now have templates of their own, and the default's has these words.
UPDATE experiments SET prompts = replace(prompts,
    'Members meet in random pairs. The speaker says one name. If the listener already knows that name, the meeting succeeds and both forget their other names. If not, the listener learns it.',
    '{rules}') WHERE game = 'naming';
UPDATE experiments SET prompts = replace(prompts,
    '成员们随机两两见面。说话者说出一个名称。如果听话者已经知道这个名称，这次见面就算成功，双方都会忘掉各自的其他名称；否则，听话者会学到这个名称。',
    '{rules}') WHERE game = 'naming';
ALTER TABLE conditions ADD imported INTEGER;
ALTER TABLE calls ADD temperature REAL;
ALTER TABLE calls ADD past_end INTEGER NOT NULL DEFAULT 0;
UPDATE calls SET temperature = coalesce(request ->> '$.temperature', request ->> '$.options.temperature')
    WHERE json_valid(request);
DROP INDEX calls_by_run;
CREATE INDEX calls_by_run
    ON calls (condition, replication, status, cost_usd, unsure_usd, past_end, purpose);

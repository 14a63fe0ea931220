-- The state of a crawl. VERSION in database.py numbers this layout.

CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL);

-- How much of each output file is accounted for. Whatever follows is cut off when a crawl goes on.
CREATE TABLE files (name TEXT PRIMARY KEY, size INTEGER NOT NULL);

-- A seed, or a site found through an external link.
CREATE TABLE sites (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    host TEXT NOT NULL,
    depth INTEGER NOT NULL,
    links_taken INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX sites_by_host ON sites (host);

CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    site INTEGER NOT NULL REFERENCES sites,
    is_home INTEGER NOT NULL,
    source TEXT NOT NULL,
    url TEXT NOT NULL,                       -- the next address to ask for
    host TEXT NOT NULL,
    zone TEXT NOT NULL,
    fallbacks TEXT NOT NULL DEFAULT '',      -- other spellings of a bare domain
    cookies TEXT NOT NULL DEFAULT '',        -- unused: the browser keeps the cookies
    like_steps INTEGER NOT NULL DEFAULT 0,
    redirects INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    outcome TEXT NOT NULL DEFAULT 'waiting', -- or relevant, rejected, error, duplicate
    reason TEXT,                             -- of a reject or an error
    same_as INTEGER REFERENCES pages,        -- of a duplicate
    title TEXT,
    items INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX pages_waiting ON pages (host, id) WHERE outcome = 'waiting';
CREATE INDEX pages_by_site ON pages (site, outcome);

-- Every address met, and the page that answers for it.
CREATE TABLE seen (key TEXT PRIMARY KEY, page INTEGER NOT NULL) WITHOUT ROWID;

CREATE TABLE hosts (
    name TEXT PRIMARY KEY,
    has_work INTEGER NOT NULL,
    ready_at REAL NOT NULL,                  -- Unix time; negative, in order of arrival, before the first request
    closed_until REAL NOT NULL DEFAULT 0     -- the end of a pause too long to wait for
) WITHOUT ROWID;
CREATE INDEX hosts_ready ON hosts (ready_at) WHERE has_work;

-- `text` is the file or, with a `fault`, the message for the origin's pages.
CREATE TABLE robots (origin TEXT PRIMARY KEY, text TEXT NOT NULL, fault TEXT, fetched_at REAL NOT NULL);

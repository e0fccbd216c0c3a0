export interface paths {
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** 200 when ready, 503 while the database is unavailable */
        get: operations["HealthController_health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["UsersController_list"];
        put?: never;
        /** Create a user; the key is shown this once */
        post: operations["UsersController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/users/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change a user's address, quota or role, or disable them, which stops their personal bundles */
        patch: operations["UsersController_update"];
        trace?: never;
    };
    "/api/users/{id}/password-link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a link with which the user sets a password, once and within a day */
        post: operations["UsersController_passwordLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["ProfileController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch: operations["ProfileController_update"];
        trace?: never;
    };
    "/api/me/keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["ProfileController_listKeys"];
        put?: never;
        /** Make another API key; it is shown this once */
        post: operations["ProfileController_addKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/me/keys/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["ProfileController_revokeKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/options": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The ways to sign in */
        get: operations["SignInController_options"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/sign-in": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Set the session cookie, which /api takes in place of a key */
        post: operations["SignInController_withPassword"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/set-password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Set a password with a one-time link's token, and sign in */
        post: operations["SignInController_withLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/sign-out": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["SignInController_signOut"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/me/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change your password, which ends your other sessions */
        post: operations["SignInController_changePassword"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/read-link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** See whom a one-time link is for, without using it */
        post: operations["LinksController_read"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/forgot-password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mail a password link to that address, if it has an account */
        post: operations["LinksController_forgotPassword"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/me/email": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Change the address with which you sign in, once a link that is mailed to it is opened */
        post: operations["LinksController_changeEmail"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/confirm-email": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Confirm a new address with its link's token */
        post: operations["LinksController_confirmEmail"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/variables": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** All variables by name, on one page, with their secrets masked */
        get: operations["VariablesController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/variables/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Set a variable, which expressions read as vars.<name> */
        put: operations["VariablesController_set"];
        post?: never;
        delete: operations["VariablesController_delete"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["EndpointsController_list"];
        put?: never;
        /** Register a URL; its signing secret is shown this once */
        post: operations["EndpointsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["EndpointsController_read"];
        put?: never;
        post?: never;
        /** Delete an endpoint that no bundle uses, with its events and calls */
        delete: operations["EndpointsController_delete"];
        options?: never;
        head?: never;
        patch: operations["EndpointsController_update"];
        trace?: never;
    };
    "/api/endpoints/{id}/rotate-secret": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a new secret; the old one signs as well for a day */
        post: operations["EndpointsController_rotateSecret"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/{id}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send one test call, also to a disabled endpoint */
        post: operations["DeliveriesController_test"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/{id}/calls": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["DeliveriesController_listCalls"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["DeliveriesController_listEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/{id}/events/{eventId}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send one event again, with 3 new attempts */
        post: operations["DeliveriesController_resend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/endpoints/{id}/recover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Send all held and failed events since a time again */
        post: operations["DeliveriesController_recover"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Endpoint calls per day in one month (UTC), by default this one */
        get: operations["DeliveriesController_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/expressions/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Check expressions, and evaluate them on the given data */
        post: operations["FieldPreviewsController_expressions"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/schedules/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The next five times at which a cron expression fires */
        get: operations["FieldPreviewsController_schedule"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["BundlesController_list"];
        put?: never;
        /** Create a bundle; it is stopped until you start it */
        post: operations["BundlesController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["BundlesController_read"];
        put?: never;
        post?: never;
        /** Delete a bundle and its journal */
        delete: operations["BundlesController_delete"];
        options?: never;
        head?: never;
        /** Replace the named top-level fields, also while the bundle runs */
        patch: operations["BundlesController_update"];
        trace?: never;
    };
    "/api/bundles/{id}/stop": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["BundlesController_stop"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/poll": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Poll now */
        post: operations["BundlesController_poll"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/rotate-url": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace the webhook's URL; the old one is a 404 at once */
        post: operations["BundlesController_rotateUrl"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/history": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Edits, starts, stops, changes of points, rotations and refused webhooks */
        get: operations["BundlesController_history"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The bundle as a file, with the secrets that Sheaf can recognize masked */
        get: operations["PortableController_export"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Create a bundle from an exported file */
        post: operations["PortableController_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/import/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** The secrets and choices that the import of a file needs */
        post: operations["PortableController_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace a bundle's settings with a file's; it keeps its URL and its secrets */
        post: operations["PortableController_importInto"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/import/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** What the import of a file into this bundle needs, and what it would change */
        post: operations["PortableController_previewInto"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who saved each version, when, and what it changed */
        get: operations["VersionsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/versions/{version}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["VersionsController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/versions/{version}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** What restoring this version would change, and what it needs */
        get: operations["VersionsController_previewRestore"];
        put?: never;
        /** Save this version's trigger, steps, policy and zone as a new version */
        post: operations["VersionsController_restore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/duplicate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make a stopped copy */
        post: operations["VersionsController_duplicate"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/connections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["ConnectionsController_list"];
        put?: never;
        /** Create a connection and run its check; it is saved either way */
        post: operations["ConnectionsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/connections/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["ConnectionsController_read"];
        put?: never;
        post?: never;
        /** Delete a connection that no bundle uses */
        delete: operations["ConnectionsController_delete"];
        options?: never;
        head?: never;
        patch: operations["ConnectionsController_update"];
        trace?: never;
    };
    "/api/connections/{id}/check": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["ConnectionsController_check"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/connections/{id}/authorize": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get the provider's page on which to grant an OAuth connection access */
        post: operations["OAuthController_authorize"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/connections/{id}/authorize/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Finish an authorization that you began, with what the provider sent back */
        post: operations["OAuthController_finish"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["JournalController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/errors": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The failed and retrying executions that match, grouped by step and cause */
        get: operations["JournalController_errors"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** All that match, as CSV */
        get: operations["JournalController_export"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["JournalController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/{id}/attempts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An execution's attempts, newest first */
        get: operations["JournalController_attempts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/{id}/steps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The steps that an execution has been through, and what came of each */
        get: operations["JournalController_steps"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/files/{fileId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The bytes of a file that the journal shows, as a download */
        get: operations["FilesController_download"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/notifications": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["NotificationsController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/notifications/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Mark one as read or unread */
        patch: operations["NotificationsController_mark"];
        trace?: never;
    };
    "/api/notifications/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Mark all as read */
        post: operations["NotificationsController_markAllRead"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/held": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How many held events a discard would cancel, and how many would run all the same */
        get: operations["HeldWorkController_count"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post: operations["HeldWorkController_start"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/{id}/replay": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run the event again as a new execution; a 409 has the code bundle_stopped, no_event or backlog_full */
        post: operations["ExecutionsController_replay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/{id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** End an unfinished or failed execution as cancelled; a 409 has the code already_finished */
        post: operations["ExecutionsController_cancel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/executions/{id}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Why a resend would be refused now, if it would be */
        get: operations["ResendsController_whyNot"];
        put?: never;
        /** Resend from the failed step; a 409 has the code bundle_stopped, step_moved or not_failed */
        post: operations["ResendsController_resend"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/stranded": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** How many failed executions could no longer be re-sent if these steps were saved */
        post: operations["ResendsController_stranded"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/resends": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["ResendsController_list"];
        put?: never;
        /** Resend every failed or retrying execution that matches a filter, or replay every one that does */
        post: operations["ResendsController_start"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/resends/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** How many executions a bulk resend would take, and how many of them were overtaken */
        get: operations["ResendsController_preview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/resends/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get: operations["ResendsController_read"];
        put?: never;
        post?: never;
        /** Stop all that has not gone out */
        delete: operations["ResendsController_cancel"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/rehearse": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show what an edit would change in the latest executions, without sending or storing anything */
        post: operations["RehearsalsController_rehearse"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/samples": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Get sample events from a trigger, saved or not, without starting an execution */
        post: operations["SamplesController_find"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/steps/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Show what a step would send for a sample event or a past execution, without sending it */
        post: operations["TrialsController_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/steps/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run one step for real, outside the journal */
        post: operations["TrialsController_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/catalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The kinds of step, trigger and auth, with their fields */
        get: operations["CatalogController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The workspace's own apps, and the built-in ones */
        get: operations["AppsController_list"];
        put?: never;
        /** Add an app from its manifest */
        post: operations["AppsController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Search the actions or the events of all apps */
        get: operations["AppsController_find"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/manifest-schema": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The JSON Schema of a manifest */
        get: operations["AppsController_schema"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An app, with the form of its connection */
        get: operations["AppsController_read"];
        /** Replace an own app's manifest; a 409 names the bundles and connections that it would break */
        put: operations["AppsController_update"];
        post?: never;
        /** Delete an own app that no bundle or connection uses */
        delete: operations["AppsController_delete"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}/manifest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export an app's manifest */
        get: operations["AppsController_export"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}/actions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List or search an app's actions */
        get: operations["AppPartsController_actions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}/actions/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An action, with its form and what it returns */
        get: operations["AppPartsController_action"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List or search an app's events, among them the list actions that can be polled */
        get: operations["AppPartsController_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}/events/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** An event, with its form and what it brings */
        get: operations["AppPartsController_event"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}/choices/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Read an input's choices from the account */
        post: operations["AppPartsController_choices"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/{id}/fields/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Read an input's dynamic fields from the account */
        post: operations["AppPartsController_fields"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/app-problems": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Where a bundle no longer fits its apps, since those have changed */
        get: operations["AppProblemsController_problems"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/templates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Ready bundles over the built-in apps, in the language of the call */
        get: operations["TemplatesController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/store": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The entries of a bundle's store or the shared one, newest first, with secrets masked */
        get: operations["StoreController_list"];
        put?: never;
        post: operations["StoreController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/store/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["StoreController_delete"];
        options?: never;
        head?: never;
        patch: operations["StoreController_update"];
        trace?: never;
    };
    "/api/executions/{id}/wait": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The wait step that the execution stands at, if that can still be decided */
        get: operations["WaitsController_read"];
        put?: never;
        /** Approve or reject a wait step; a 409 is already_decided, a 410 expired or not_waiting */
        post: operations["WaitsController_decide"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/run": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Run a scheduled bundle now; its next run stays as planned */
        post: operations["ManualRunsController_run"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/adopt-url": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Replace the webhook's URL by the one that its draft was given for samples */
        post: operations["ListenersController_adopt"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/overview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Each bundle's state, failures, held events and last 24 hours */
        get: operations["OverviewController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/apps/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make an app of an OpenAPI file, or update one from a newer file */
        post: operations["ImportController_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Metrics for Prometheus (admins only) */
        get: operations["MetricsController_scrape"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who changed, started, stopped, re-sent or invited what in the workspace */
        get: operations["AuditController_list"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspaces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Your workspaces, on one page. Other calls name theirs in a Sheaf-Workspace header */
        get: operations["WorkspacesController_list"];
        put?: never;
        /** Create a shared workspace, with you as its admin */
        post: operations["WorkspacesController_create"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspaces/locate": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The workspace that holds a bundle, an execution, a connection, an endpoint or an app */
        get: operations["WorkspacesController_locate"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspaces/{workspaceId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch: operations["WorkspacesController_rename"];
        trace?: never;
    };
    "/api/workspaces/{workspaceId}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** All members by address, on one page */
        get: operations["MembersController_list"];
        put?: never;
        /** Add the user with this address, or invite the address if it has no account */
        post: operations["MembersController_invite"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspaces/{workspaceId}/members/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Leave, with your own user id. Only an admin can remove another member */
        delete: operations["MembersController_remove"];
        options?: never;
        head?: never;
        patch: operations["MembersController_setRole"];
        trace?: never;
    };
    "/api/workspaces/{workspaceId}/invitations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The invitations that can still be accepted */
        get: operations["MembersController_listInvitations"];
        put?: never;
        /** Make a link by which one person can join within a week; it is shown this once */
        post: operations["MembersController_makeLink"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspaces/{workspaceId}/invitations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete: operations["MembersController_revoke"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/read-invitation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** See what an invitation offers, without accepting it */
        post: operations["JoiningController_read"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/invitations/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Join a workspace with an invitation's token */
        post: operations["JoiningController_accept"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/mail-invitation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Have an invitation link mailed to your address, to sign up with */
        post: operations["JoiningController_mail"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/auth/sign-up": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Make an account with a mailed invitation's token, join, and sign in */
        post: operations["JoiningController_signUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/recipients": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Who gets the bundle's notifications and e-mails: its owner and its subscribers */
        get: operations["OwnersController_read"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/owner": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Hand the bundle over to a member */
        put: operations["OwnersController_setOwner"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/subscribers/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Get the notifications and e-mails that the owner gets */
        put: operations["OwnersController_subscribe"];
        post?: never;
        delete: operations["OwnersController_unsubscribe"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/move/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** What would move along to another workspace, what would stay, and what must be chosen */
        post: operations["MovesController_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/bundles/{id}/move": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Move the bundle, with its URL, its journal, its store and its unfinished executions */
        post: operations["MovesController_move"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        User: {
            /** Format: uuid */
            id: string;
            email: string;
            timezone: string;
            /**
             * @description Null until it is chosen
             * @enum {string|null}
             */
            language: "en" | "ru" | null;
            notifyOnErrors: boolean;
            notificationEmail: string | null;
            isAdmin: boolean;
            disabled: boolean;
            hasPassword: boolean;
            deliveryQuota: number | null;
            /** Format: date-time */
            createdAt: string;
        };
        ApiKey: {
            /** Format: uuid */
            id: string;
            name: string;
            /**
             * Format: uuid
             * @description Null for a key that can do all that its user can
             */
            workspaceId: string | null;
            /** @enum {string|null} */
            role: "viewer" | "operator" | "editor" | "admin" | null;
            /** Format: date-time */
            createdAt: string;
        };
        Variable: {
            name: string;
            value: unknown;
        };
        Endpoint: {
            /** Format: uuid */
            id: string;
            name: string;
            url: string;
            headers: {
                [key: string]: string;
            };
            events: string[];
            /** @enum {string} */
            status: "enabled" | "disabled";
            consecutiveFailures: number;
            heldEvents: number;
            failedEvents: number;
            /** Format: date-time */
            createdAt: string;
        };
        EndpointCall: {
            /** Format: uuid */
            id: string;
            /** Format: uuid */
            eventId: string;
            attempt: number;
            test: boolean;
            ok: boolean;
            statusCode: number | null;
            error: components["schemas"]["Failure"] | null;
            request: components["schemas"]["SentRequest"];
            response: components["schemas"]["Answer"] | null;
            /** Format: date-time */
            startedAt: string;
            durationMs: number;
        };
        Failure: {
            /** @enum {string} */
            type: "partner" | "timeout" | "connection" | "config";
            /** @description In English, unless the header Sheaf-Language names another language */
            message: string;
            reason?: components["schemas"]["Message"];
        };
        /** @description A value is a text, a number or another message */
        Message: {
            code: string;
            values: {
                [key: string]: unknown;
            };
        };
        SentRequest: {
            method: string;
            url: string;
            headers: {
                [key: string]: string;
            };
            body: unknown;
            /**
             * @description It went out a second time, since the service had closed the kept-alive connection
             * @enum {boolean}
             */
            repeated?: true;
        };
        Answer: {
            status: number;
            headers: {
                [key: string]: string;
            };
            body: unknown;
        };
        EndpointEvent: {
            /** Format: uuid */
            id: string;
            /** @enum {string} */
            status: "pending" | "held" | "delivered" | "failed";
            attempts: number;
            /** Format: date-time */
            nextAttemptAt: string | null;
            body: unknown;
            /** Format: date-time */
            createdAt: string;
        };
        Usage: {
            month: string;
            used: number;
            quota: number | null;
            days: {
                date: string;
                used: number;
            }[];
        };
        ExpressionPreview: {
            /** @description Whether it can work on any data. If so, an error is one with this data */
            isValid: boolean;
            /** @description Left out if it is missing */
            value?: unknown;
            error: components["schemas"]["Failure"] | null;
            /** @description Of a syntax error: the characters up to the end of the word at fault */
            position?: number;
        };
        Bundle: {
            /** Format: uuid */
            id: string;
            name: string;
            tags: string[];
            trigger: components["schemas"]["Trigger"];
            steps: components["schemas"]["Step"][];
            policy: components["schemas"]["Policy"];
            /** @description The zone of dates that name none; null is the owner's */
            dateZone: string | null;
            version: number;
            /** @enum {string} */
            status: "running" | "stopped";
            /** @enum {string|null} */
            stopReason: "manual" | "penalty" | "daily_check" | "weekly_check" | null;
            /** Format: date-time */
            startedAt: string | null;
            penaltyPoints: number;
            /** Format: date-time */
            penaltyFrozenUntil: string | null;
            /** Format: date-time */
            nextPollAt: string | null;
            /** Format: date-time */
            nextRunAt: string | null;
            emptyPolls: {
                count: number;
                /** Format: date-time */
                from: string;
                /** Format: date-time */
                to: string;
            } | null;
            /** @description The next noon checks, as things stand */
            checks: {
                daily: {
                    /** Format: date-time */
                    nextAt: string;
                    wouldStop: boolean;
                    counts: {
                        [key: string]: number;
                    };
                };
                weekly: {
                    /** Format: date-time */
                    nextAt: string;
                    wouldStop: boolean;
                    counts: {
                        [key: string]: number;
                    };
                };
            } | null;
            /** @description Only editors and admins get it */
            webhookUrl: string | null;
            subscription: components["schemas"]["Subscription"] | null;
            /** Format: date-time */
            createdAt: string;
        };
        Trigger: components["schemas"]["AppTrigger"] | components["schemas"]["WebhookTrigger"] | components["schemas"]["ApiTrigger"] | components["schemas"]["ScheduleTrigger"] | components["schemas"]["CallTrigger"];
        AppTrigger: {
            /** @enum {string} */
            type: "app";
            /** @default null */
            filter: string | null;
            app: string;
            event: string;
            /**
             * Format: uuid
             * @default null
             */
            connectionId: string | null;
            /** @default {} */
            input: {
                [key: string]: unknown;
            };
            /**
             * @default null
             * @enum {string|null}
             */
            via: "webhook" | "poll" | null;
            /** @default null */
            intervalSeconds: number | null;
            /**
             * @description For a service that allows only one. The other program stops getting these events.
             * @default false
             */
            takeOver: boolean;
            /**
             * @description Only for an action that is polled as an event.
             * @default null
             */
            list: {
                /** @default null */
                items: string | null;
                /** @default null */
                id: string | null;
                /** @default null */
                watch: string | null;
            } | null;
        };
        WebhookTrigger: {
            /** @enum {string} */
            type: "webhook";
            /** @default null */
            filter: string | null;
            /**
             * @description Any other is refused, and shows in the bundle’s history. A GET is an event only if it has a query.
             * @default [
             *       "GET",
             *       "POST",
             *       "PUT",
             *       "PATCH"
             *     ]
             */
            methods: ("GET" | "POST" | "PUT" | "PATCH" | "DELETE")[];
            /**
             * @description Only if the sender names none or the wrong one, such as windows-1252.
             * @default null
             */
            charset: string | null;
            /**
             * @description Only for a bundle with a step that answers the sender. After this time the sender gets a 202.
             * @default 10000
             */
            respondWithinMs: number;
            /**
             * @description An event whose ID has passed the filter before does not run again.
             * @default null
             */
            eventId: string | null;
            /** @default null */
            signature: components["schemas"]["WebhookSignature"] | null;
            /** @default null */
            challenge: components["schemas"]["WebhookChallenge"] | null;
        };
        WebhookSignature: {
            /** @enum {string} */
            type: "standard";
            secret: string;
            /** @default 300 */
            toleranceSeconds: number;
        } | {
            /** @enum {string} */
            type: "stripe";
            secret: string;
            /** @default 300 */
            toleranceSeconds: number;
        } | {
            /** @enum {string} */
            type: "slack";
            secret: string;
            /** @default 300 */
            toleranceSeconds: number;
        } | {
            /** @enum {string} */
            type: "zoom";
            secret: string;
            /** @default 300 */
            toleranceSeconds: number;
        } | {
            /** @enum {string} */
            type: "hmac";
            secret: string;
            header: string;
            /**
             * @default sha256
             * @enum {string}
             */
            algorithm: "sha256" | "sha1" | "sha384" | "sha512";
            /**
             * @default null
             * @enum {string|null}
             */
            encoding: "hex" | "base64" | null;
            /** @default null */
            prefix: string | null;
        };
        WebhookChallenge: {
            /** @enum {string} */
            type: "slack";
        } | {
            /** @enum {string} */
            type: "meta";
            verifyToken: string;
        } | {
            /** @enum {string} */
            type: "custom";
            when: string;
            /**
             * @description The answer reads its HMAC-SHA256, made with the signing secret, as hmac.hex or hmac.base64.
             * @default null
             */
            hmacOf: string | null;
            /** @default null */
            json: unknown;
            /** @default null */
            text: string | null;
            /** @default null */
            status: number | null;
            /**
             * @description Location redirects a browser. Content-Type says what a text is, and so how its values are escaped.
             * @default null
             */
            headers: {
                [key: string]: string | number | boolean;
            } | null;
        };
        ApiTrigger: {
            /** @enum {string} */
            type: "api";
            /** @default null */
            filter: string | null;
            request: components["schemas"]["Request"];
            /** @default body */
            items: string;
            /** @default item.id */
            id: string;
            /** @default null */
            watch: string | null;
            /** @default 300 */
            intervalSeconds: number;
            /**
             * @default remember
             * @enum {string}
             */
            firstPoll: "remember" | "run";
            /** @default null */
            paging: components["schemas"]["Paging"] | null;
            /**
             * @description Put {{ cursor }} in the request to ask only for what is new.
             * @default null
             */
            cursor: components["schemas"]["PollCursor"] | null;
            /** @enum {string} */
            seen?: "skipOlder" | "keep" | "reset";
        };
        Request: {
            /** @default GET */
            method: string;
            /** @description A full URL, or a path after the connection's baseUrl */
            url: string;
            /**
             * @description Where it may go beside the connection's origin; lets url be one whole template
             * @default null
             */
            allowedHosts: string[] | null;
            /** @default null */
            query: {
                [key: string]: unknown;
            } | null;
            /** @default null */
            headers: {
                [key: string]: string | number | boolean | (null);
            } | null;
            /** @default null */
            json: unknown;
            /** @default null */
            form: ({
                [key: string]: unknown;
            } | string) | null;
            /** @default null */
            text: string | null;
            /**
             * @description A template that gives one file, whose bytes are the body
             * @default null
             */
            file: string | null;
            /**
             * @description Fields, of which the files become file parts
             * @default null
             */
            multipart: ({
                [key: string]: unknown;
            } | string) | null;
            /**
             * @description How a query or a form writes a list
             * @default indexes
             * @enum {string}
             */
            lists: "indexes" | "repeat" | "brackets" | "comma";
            /**
             * @description Whatever the answer's type says
             * @default null
             * @enum {string|null}
             */
            readAs: "json" | "ndjson" | "xml" | "text" | "file" | "feed" | null;
            /**
             * @description Of the answer, where the service names none or the wrong one
             * @default null
             */
            charset: string | null;
            /**
             * Format: uuid
             * @default null
             */
            connectionId: string | null;
            /** @default 10000 */
            timeoutMs: number;
            /**
             * @description Replaces the test of the body; sees status, headers and body
             * @default null
             */
            errorWhen: string | null;
            /** @default null */
            okStatuses: number[] | null;
            /** @default false */
            redirectAsGet: boolean;
        };
        Paging: {
            /** @enum {string} */
            type: "link";
            /** @enum {string} */
            order: "newestFirst" | "oldestFirst";
            /** @default null */
            next: string | null;
            /**
             * @default null
             * @enum {string|null}
             */
            emptyPage: "end" | "continue" | null;
        } | {
            /** @enum {string} */
            type: "cursor";
            /** @enum {string} */
            order: "newestFirst" | "oldestFirst";
            next: string;
            /**
             * @description Without it, a template of the request must read {{ page }}.
             * @default null
             */
            param: string | null;
            /**
             * @default null
             * @enum {string|null}
             */
            emptyPage: "end" | "continue" | null;
        } | {
            /** @enum {string} */
            type: "page";
            /** @enum {string} */
            order: "newestFirst" | "oldestFirst";
            /**
             * @description Without it, a template of the request must read {{ page }}.
             * @default null
             */
            param: string | null;
            /** @default 1 */
            start: number;
        } | {
            /** @enum {string} */
            type: "offset";
            /** @enum {string} */
            order: "newestFirst" | "oldestFirst";
            /**
             * @description Without it, a template of the request must read {{ page }}.
             * @default null
             */
            param: string | null;
        };
        PollCursor: {
            value: string;
            /**
             * @default item
             * @enum {string}
             */
            from: "item" | "answer";
            /** @default null */
            initial: unknown;
        };
        ScheduleTrigger: {
            /** @enum {string} */
            type: "schedule";
            /** @default null */
            filter: string | null;
            cron: string;
            /** @default null */
            timezone: string | null;
        };
        CallTrigger: {
            /** @enum {string} */
            type: "call";
            /** @default null */
            filter: string | null;
        };
        Step: components["schemas"]["ActionStep"] | components["schemas"]["HttpStep"] | components["schemas"]["FilterStep"] | components["schemas"]["TransformStep"] | components["schemas"]["CodeStep"] | components["schemas"]["BranchStep"] | components["schemas"]["ForEachStep"] | components["schemas"]["DelayStep"] | components["schemas"]["StoreStep"] | components["schemas"]["WaitStep"] | components["schemas"]["CollectStep"] | components["schemas"]["RespondStep"] | components["schemas"]["CallStep"] | components["schemas"]["EmailStep"] | components["schemas"]["DeliverStep"];
        ActionStep: {
            /** @enum {string} */
            type: "action";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            app: string;
            action: string;
            /**
             * Format: uuid
             * @default null
             */
            connectionId: string | null;
            /** @default {} */
            input: {
                [key: string]: unknown;
            };
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        HttpStep: {
            /** @enum {string} */
            type: "http";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            request: components["schemas"]["Request"];
            /**
             * @description The step's body is then the items of all pages.
             * @default null
             */
            items: string | null;
            /** @default null */
            paging: components["schemas"]["StepPaging"] | null;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        StepPaging: {
            /** @enum {string} */
            type: "link";
            /** @default null */
            next: string | null;
            /**
             * @default null
             * @enum {string|null}
             */
            emptyPage: "end" | "continue" | null;
        } | {
            /** @enum {string} */
            type: "cursor";
            next: string;
            /**
             * @description Without it, a template of the request must read {{ page }}.
             * @default null
             */
            param: string | null;
            /**
             * @default null
             * @enum {string|null}
             */
            emptyPage: "end" | "continue" | null;
        } | {
            /** @enum {string} */
            type: "page";
            /**
             * @description Without it, a template of the request must read {{ page }}.
             * @default null
             */
            param: string | null;
            /** @default 1 */
            start: number;
        } | {
            /** @enum {string} */
            type: "offset";
            /**
             * @description Without it, a template of the request must read {{ page }}.
             * @default null
             */
            param: string | null;
        };
        FilterStep: {
            /** @enum {string} */
            type: "filter";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            when: string;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        TransformStep: {
            /** @enum {string} */
            type: "transform";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** @description Later steps can pick the result. */
            value: string;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        CodeStep: {
            /** @enum {string} */
            type: "code";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /**
             * @description The data that the code reads as input.
             * @default null
             */
            input: unknown;
            /** @description The body of a JavaScript function of input. What console.log prints shows in the journal. */
            source: string;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        BranchStep: {
            /** @enum {string} */
            type: "branch";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /**
             * @default first
             * @enum {string}
             */
            mode: "first" | "all";
            paths: {
                key: string;
                title?: string | null;
                /** @default null */
                when: string | null;
                steps: components["schemas"]["Step"][];
            }[];
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        ForEachStep: {
            /** @enum {string} */
            type: "forEach";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** @description The steps below run once for each of its items. */
            items: string;
            steps: components["schemas"]["Step"][];
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        DelayStep: {
            /** @enum {string} */
            type: "delay";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** @default null */
            for: (number | string) | null;
            /**
             * @description A time without an offset is in the bundle's zone. One that has passed does not wait.
             * @default null
             */
            until: string | null;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        StoreStep: {
            /** @enum {string} */
            type: "store";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** @enum {string} */
            op: "get" | "set" | "setIfAbsent" | "add" | "append" | "take" | "delete";
            name: string;
            /**
             * @description Without one, adding to a number adds 1.
             * @default null
             */
            value: unknown;
            /** @default null */
            ttl: (number | string) | null;
            /** @default false */
            shared: boolean;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        WaitStep: {
            /** @enum {string} */
            type: "wait";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            for: number | string;
            /** @default false */
            goOn: boolean;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        CollectStep: {
            /** @enum {string} */
            type: "collect";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** @description What each event adds to the list. The later steps run once, with the whole list. */
            value: string;
            /** @default null */
            count: number | null;
            /** @default null */
            for: (number | string) | null;
            /**
             * @description Of the count, the time and the schedule, the first to be reached counts.
             * @default null
             */
            cron: string | null;
            /** @default null */
            groupBy: string | null;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        RespondStep: {
            /** @enum {string} */
            type: "respond";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** @default null */
            json: unknown;
            /** @default null */
            text: string | null;
            /** @default null */
            status: number | null;
            /**
             * @description Location redirects a browser. Content-Type says what a text is, and so how its values are escaped.
             * @default null
             */
            headers: {
                [key: string]: string | number | boolean;
            } | null;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        CallStep: {
            /** @enum {string} */
            type: "call";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /**
             * Format: uuid
             * @description One whose trigger is “When another bundle calls it”.
             */
            bundleId: string;
            /**
             * @description That bundle reads it as trigger.body.
             * @default {{ trigger.body }}
             */
            input: unknown;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        EmailStep: {
            /** @enum {string} */
            type: "email";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** Format: uuid */
            connectionId: string;
            to: string | string[];
            subject: string;
            /** @default null */
            text: string | null;
            /**
             * @description Files or lists of files, with commas between them.
             * @default null
             */
            attachments: (string | string[]) | null;
            /** @default null */
            cc: (string | string[]) | null;
            /** @default null */
            bcc: (string | string[]) | null;
            /** @default null */
            replyTo: (string | string[]) | null;
            /** @default null */
            from: string | null;
            /**
             * @description Values put into it are escaped.
             * @default null
             */
            html: string | null;
            /** @default 10000 */
            timeoutMs: number;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        DeliverStep: {
            /** @enum {string} */
            type: "deliver";
            key: string;
            /**
             * @default stop
             * @enum {string}
             */
            onError: "stop" | "continue";
            /** Format: uuid */
            endpointId: string;
            /** @default {{ trigger.body }} */
            json: unknown;
            /** @description What the console calls it */
            title?: string | null;
            /** @description Tells whose secrets stand behind its masks; send it back as it was read */
            maskId?: string;
        };
        Policy: {
            /** @default 64 */
            concurrency: number;
            /**
             * @description What is re-sent automatically; timeouts always are
             * @default [
             *       "timeout"
             *     ]
             */
            resendOn: ("429" | "timeout" | "connection" | "5xx")[];
            /**
             * @description Names an event's record, whose events run in order. Unset, it is trigger.body.id; false turns it off
             * @default null
             */
            orderBy: (string | false) | null;
            /**
             * @description A duration. That long without an event makes one notification and e-mail
             * @default null
             */
            expectEvery: (number | string) | null;
        };
        /** @description How an app's events reach the bundle */
        Subscription: {
            /**
             * @description A manual webhook is one that the user sets up
             * @enum {string}
             */
            method: "poll" | "webhook" | "manual";
            /**
             * @description New until the first start; pending until it is registered, or until a manual one has been called
             * @enum {string}
             */
            status: "new" | "pending" | "active" | "failed";
            error: components["schemas"]["Failure"] | null;
            /** Format: date-time */
            nextTryAt: string | null;
            /** @description Where in the service to enter the webhookUrl */
            instructions: {
                message: string;
                reason?: components["schemas"]["Message"];
            } | null;
        };
        HistoryEntry: {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "created";
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "edited";
            version: number;
            fields: string[];
            /** @enum {string|null} */
            seen: "skipOlder" | "keep" | "reset" | null;
            restoredFrom?: number;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "started";
            /**
             * @description What was asked for
             * @enum {string}
             */
            held: "run" | "discard";
            /** @description The held events that were cancelled */
            discarded?: number;
            /** @description The held events that went on */
            resumed?: number;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "stopped";
            /** @enum {string} */
            reason: "manual" | "penalty" | "daily_check" | "weekly_check";
            /** @description What led to an automatic stop */
            counts?: {
                [key: string]: number;
            };
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "points";
            from: number;
            to: number;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "url_rotated";
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "handed_over";
            /** @description The new owner's address */
            owner: string;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "moved";
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            /** @enum {string} */
            type: "refused";
            status: number;
            /** @description The answer's `code` */
            cause: string;
            /** @description The latest refusal's */
            message: string;
            reason?: components["schemas"]["Message"];
            /** @description The webhooks refused for this cause within one hour of the clock */
            count: number;
            /** Format: date-time */
            lastAt: string;
        };
        ChangePreview: {
            trigger: components["schemas"]["Trigger"];
            steps: components["schemas"]["Step"][];
            policy: components["schemas"]["Policy"];
            /** @description The zone of dates that name none; null is the owner's */
            dateZone: string | null;
            /** @description The version that it was compared with */
            baseVersion: number | null;
            changes: components["schemas"]["Difference"][];
            references: {
                /**
                 * Format: uuid
                 * @description As in the definition
                 */
                id: string;
                /** @description The first one that has it */
                field: string;
                /** @description connection, endpoint or bundle */
                what: string;
                name: string | null;
                /**
                 * Format: uuid
                 * @description Your own object that will stand for it; if null, choose one with `use`
                 */
                match: string | null;
                /** @description How many of yours have its name */
                namesakes: number;
            }[];
            /** @description Those that must be given in `secrets` */
            secrets: {
                /** @description Its name in `secrets` */
                field: string;
                path: (string | number)[];
                /** @description The field with its masks */
                text: string;
                /** @description How many masks it has */
                count: number;
            }[];
        };
        Difference: {
            /** @enum {string} */
            part: "name" | "tags" | "trigger" | "step" | "policy" | "dateZone";
            /** @enum {string} */
            type: "added" | "removed" | "changed" | "moved";
            /** @description The trigger, or the step without its inner steps */
            settings: {
                [key: string]: unknown;
            } | null;
            fields: {
                /** @description Within the part */
                path: (string | number)[];
                before?: unknown;
                after?: unknown;
                /** @description Only what is behind a mask differs */
                isSecret: boolean;
            }[];
        };
        BundleVersion: {
            version: number;
            /**
             * Format: date-time
             * @description Null for an old version whose time was not kept
             */
            createdAt: string | null;
            author: {
                /** Format: uuid */
                id: string;
                email: string;
            } | null;
            restoredFrom: number | null;
            /** @description From the version before */
            changes: components["schemas"]["Difference"][];
        };
        Connection: {
            /** Format: uuid */
            id: string;
            name: string;
            /** @description The app that it is a connection of */
            app: string | null;
            baseUrl: string;
            auth: components["schemas"]["Auth"];
            fields: {
                [key: string]: string | number | boolean;
            } | null;
            check: components["schemas"]["Request"] | null;
            rateLimit: components["schemas"]["RateLimit"] | null;
            /** @description The sender, for an SMTP connection */
            from: string | null;
            /** @enum {string} */
            status: "ok" | "error" | "unchecked";
            error: components["schemas"]["Failure"] | null;
            /** @description For an auth with tokens: whether Sheaf holds a token */
            authorized: boolean | null;
            /** @description For the authorization-code grant: register it with the provider */
            redirectUrl: string | null;
            /** Format: date-time */
            createdAt: string;
        };
        Auth: components["schemas"]["NoneAuth"] | components["schemas"]["BearerAuth"] | components["schemas"]["BasicAuth"] | components["schemas"]["HeaderAuth"] | components["schemas"]["QueryAuth"] | components["schemas"]["PathAuth"] | components["schemas"]["Oauth2Auth"] | components["schemas"]["LoginAuth"] | components["schemas"]["JwtBearerAuth"] | components["schemas"]["Aws4Auth"];
        NoneAuth: {
            /** @enum {string} */
            type: "none";
        };
        BearerAuth: {
            /** @enum {string} */
            type: "bearer";
            token: string;
        };
        BasicAuth: {
            /** @enum {string} */
            type: "basic";
            /** @default  */
            username: string;
            /** @default  */
            password: string;
        };
        HeaderAuth: {
            /** @enum {string} */
            type: "header";
            name: string;
            value: string;
        };
        QueryAuth: {
            /** @enum {string} */
            type: "query";
            name: string;
            value: string;
        };
        PathAuth: {
            /** @enum {string} */
            type: "path";
            /** @description It goes where the address says {secret}. */
            value: string;
        };
        Oauth2Auth: {
            /** @enum {string} */
            type: "oauth2";
            /**
             * @description With your consent, you get the redirect URL and a button to connect after saving.
             * @enum {string}
             */
            grant: "authorization_code" | "client_credentials";
            /** @default null */
            authorizeUrl: string | null;
            tokenUrl: string;
            clientId: string;
            /** @default null */
            clientSecret: string | null;
            /**
             * @description The permissions to ask for, with spaces between them.
             * @default null
             */
            scope: (string | string[]) | null;
            /**
             * @default basic
             * @enum {string}
             */
            clientAuth: "basic" | "body";
            /**
             * @description Google, for one, needs access_type with the value offline.
             * @default null
             */
            authorizeParams: {
                [key: string]: string | number | boolean;
            } | null;
            /** @default null */
            tokenParams: {
                [key: string]: string | number | boolean;
            } | null;
            /**
             * @description amoCRM, for one, needs redirect_uri with the redirect URL.
             * @default null
             */
            refreshParams: {
                [key: string]: string | number | boolean;
            } | null;
            /**
             * @description Turn it off for LinkedIn.
             * @default true
             */
            pkce: boolean;
            /** @default null */
            tokenPath: string | null;
            /** @default null */
            tokenHeader: string | null;
            /**
             * @description By default Bearer in Authorization, and nothing in another header. Write none for nothing.
             * @default null
             */
            tokenPrefix: string | null;
        };
        LoginAuth: {
            /** @enum {string} */
            type: "login";
            /** @description A full URL, or a path after the connection's baseUrl */
            url: string;
            /** @default  */
            username: string;
            /** @default  */
            password: string;
            /**
             * @description Write {{ username }} and {{ password }} where they go.
             * @default null
             */
            json: unknown;
            /**
             * @description Write {{ username }} and {{ password }} where they go.
             * @default null
             */
            form: {
                [key: string]: string | number | boolean;
            } | null;
            /**
             * @description Write {{ username }} and {{ password }} where they go.
             * @default null
             */
            text: string | null;
            /** @description It can read body, headers and cookies. */
            tokenPath: string;
            /**
             * @description A number, or its place in the answer. Without it, a token serves until it is refused.
             * @default null
             */
            expiresIn: string | null;
            /**
             * @default POST
             * @enum {string}
             */
            method: "POST" | "GET" | "PUT";
            /** @default null */
            headers: {
                [key: string]: string | number | boolean;
            } | null;
            /** @default null */
            tokenHeader: string | null;
            /**
             * @description By default Bearer in Authorization, and nothing in another header. Write none for nothing.
             * @default null
             */
            tokenPrefix: string | null;
        };
        JwtBearerAuth: {
            /** @enum {string} */
            type: "jwtBearer";
            /** @description Paste a Google service account's whole JSON file, or a private key in PEM. */
            key: string;
            /**
             * @description The permissions to ask for, with spaces between them.
             * @default null
             */
            scope: (string | string[]) | null;
            /**
             * @description The user on whose behalf to sign in, if any.
             * @default null
             */
            subject: string | null;
            /** @default null */
            tokenUrl: string | null;
            /**
             * @description Often the client ID.
             * @default null
             */
            issuer: string | null;
            /** @default null */
            audience: string | null;
        };
        Aws4Auth: {
            /** @enum {string} */
            type: "aws4";
            accessKeyId: string;
            secretAccessKey: string;
            region: string;
            service: string;
            /**
             * @description Only for temporary keys.
             * @default null
             */
            sessionToken: string | null;
        };
        RateLimit: {
            requests: number;
            perSeconds: number;
        };
        ExecutionSummary: {
            /** Format: uuid */
            id: string;
            /** Format: uuid */
            bundleId: string;
            /** @enum {string} */
            status: "held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled";
            error: {
                /** @enum {string} */
                type: "partner" | "timeout" | "connection" | "config";
                /** @description In English, unless the header Sheaf-Language names another language */
                message: string;
                reason?: components["schemas"]["Message"];
                stepKey: string;
            } | null;
            /** @description It has no event, and resending it polls now */
            isFailedPoll: boolean;
            attemptCount: number;
            /** @description The start of the event's body, as JSON text */
            preview: string;
            /** @description Up to three fields that say whose event it is. A body that is one value has no name */
            fields: {
                name: string;
                value: string;
            }[];
            /**
             * Format: uuid
             * @description The execution whose event it runs again
             */
            replayOf: string | null;
            /** Format: date-time */
            nextResendAt: string | null;
            /** Format: date-time */
            waitingUntil: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            finishedAt: string | null;
        };
        ErrorGroup: {
            /** Format: uuid */
            bundleId: string;
            stepKey: string;
            isFailedPoll: boolean;
            /** @enum {string} */
            errorType: "partner" | "timeout" | "connection" | "config";
            /** @description For the journal's filter of that name */
            cause: string;
            /** @description The latest one */
            message: string;
            reason: components["schemas"]["Message"] | null;
            count: number;
            /** @description How many cannot be re-sent: their step has moved or gone */
            stranded: number;
            /** @description How many have been replayed. They stay failed */
            replayed: number;
            /**
             * Format: date-time
             * @description When the latest one failed
             */
            lastAt: string;
            /** @description They cannot be re-sent until it is started */
            isBundleStopped: boolean;
            /**
             * @description What policy.resendOn needs to cover the latest one
             * @enum {string|null}
             */
            resendReason: "429" | "timeout" | "connection" | "5xx" | null;
        };
        Execution: {
            /** Format: uuid */
            id: string;
            /** Format: uuid */
            bundleId: string;
            /** @enum {string} */
            status: "held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled";
            error: {
                /** @enum {string} */
                type: "partner" | "timeout" | "connection" | "config";
                /** @description In English, unless the header Sheaf-Language names another language */
                message: string;
                reason?: components["schemas"]["Message"];
                stepKey: string;
            } | null;
            /** @description It has no event, and resending it polls now */
            isFailedPoll: boolean;
            attemptCount: number;
            /** @description The start of the event's body, as JSON text */
            preview: string;
            /** @description Up to three fields that say whose event it is. A body that is one value has no name */
            fields: {
                name: string;
                value: string;
            }[];
            /**
             * Format: uuid
             * @description The execution whose event it runs again
             */
            replayOf: string | null;
            /** Format: date-time */
            nextResendAt: string | null;
            /** Format: date-time */
            waitingUntil: string | null;
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            finishedAt: string | null;
            version: number | null;
            waitsForRateLimit: boolean;
            /**
             * Format: uuid
             * @description The earlier execution of the same record that it waits for
             */
            waitsBehind: string | null;
            /**
             * Format: uuid
             * @description A later execution of the same record that has run steps
             */
            overtakenBy: string | null;
            /**
             * Format: uuid
             * @description Its latest replay
             */
            replayedAs: string | null;
            /**
             * Format: uuid
             * @description The execution whose digest took this one's item
             */
            collectedInto: string | null;
            /** @description How many items its own digest carries, if it has one */
            collectedItems: number | null;
            calledBy: components["schemas"]["CallLink"] | null;
            /** @description Its latest 20 calls, newest first */
            calls: components["schemas"]["CallLink"][];
            trigger: {
                body: unknown;
                query: {
                    [key: string]: unknown;
                };
                headers: {
                    [key: string]: unknown;
                };
                /** @description Of a webhook */
                method?: string;
                /** @description Why a webhook could not be decoded, until a resend has read it */
                unreadable?: string;
                unreadableReason?: components["schemas"]["Message"];
                /** @description It is stored, but left out here */
                isTooLargeToShow?: boolean;
            };
            attempts: components["schemas"]["Attempt"][];
        };
        /** @description The execution at the other end of a call */
        CallLink: {
            /** Format: uuid */
            executionId: string;
            /** Format: uuid */
            bundleId: string;
            bundleName: string;
            /** @enum {string} */
            status: "held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled";
            errorMessage: string | null;
            /** @description The caller's step */
            stepKey: string;
            /** @description The caller still waits for the result */
            isOpen: boolean;
        };
        Attempt: {
            /** @description From 1, within its execution */
            number: number;
            stepKey: string;
            /** @description The index of the item in each loop around the step */
            items: number[];
            /** @enum {string} */
            cause: "first" | "automatic" | "manual";
            error: components["schemas"]["Failure"] | null;
            request: components["schemas"]["SentRequest"] | null;
            response: components["schemas"]["Answer"] | null;
            output: unknown;
            /** @description The lines that the step printed */
            logs: string[];
            logsReason?: components["schemas"]["Message"];
            /** @description Its request, response and output are stored, but left out here */
            isTooLargeToShow: boolean;
            /** Format: date-time */
            startedAt: string;
            durationMs: number;
        };
        StepSummary: {
            stepKey: string;
            /** @description 1, or in a loop the number of items that reached the step */
            runs: number;
            /** @description The runs whose last attempt had an error */
            failures: number;
            isInLoop: boolean;
            /** @description That of the first failure */
            error: components["schemas"]["Failure"] | null;
            /** @description The keys of the paths that a branch took */
            paths: string[] | null;
        };
        Notification: {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            read: boolean;
            text: string;
            mail: {
                to: string;
                /**
                 * @description `written` is to a file, for want of SMTP_URL
                 * @enum {string}
                 */
                status: "pending" | "sent" | "written" | "refused";
                error: string | null;
            } | null;
            /** @enum {string} */
            type: "error_digest";
            bundles: {
                /** Format: uuid */
                bundleId: string;
                bundleName: string;
                errors: number;
                resendsUsedUp: number;
                /** Format: date-time */
                from: string;
                /** Format: date-time */
                to: string;
                mostFrequent: {
                    type: string;
                    message: string;
                    reason?: components["schemas"]["Message"];
                    stepKey: string;
                    count: number;
                };
            }[];
            endpoints: {
                /** Format: uuid */
                endpointId: string;
                endpointName: string;
                errors: number;
                resendsUsedUp: number;
                /** Format: date-time */
                from: string;
                /** Format: date-time */
                to: string;
                mostFrequent: {
                    type: string;
                    message: string;
                    reason?: components["schemas"]["Message"];
                    stepKey: string;
                    count: number;
                };
            }[];
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            read: boolean;
            text: string;
            mail: {
                to: string;
                /**
                 * @description `written` is to a file, for want of SMTP_URL
                 * @enum {string}
                 */
                status: "pending" | "sent" | "written" | "refused";
                error: string | null;
            } | null;
            /** @enum {string} */
            type: "bundle_stopped";
            /** Format: uuid */
            bundleId: string;
            bundleName: string;
            /** @enum {string} */
            reason: "manual" | "penalty" | "daily_check" | "weekly_check";
            counts: {
                [key: string]: number;
            };
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            read: boolean;
            text: string;
            mail: {
                to: string;
                /**
                 * @description `written` is to a file, for want of SMTP_URL
                 * @enum {string}
                 */
                status: "pending" | "sent" | "written" | "refused";
                error: string | null;
            } | null;
            /** @enum {string} */
            type: "bundle_at_risk";
            /** Format: uuid */
            bundleId: string;
            bundleName: string;
            points: number;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            read: boolean;
            text: string;
            mail: {
                to: string;
                /**
                 * @description `written` is to a file, for want of SMTP_URL
                 * @enum {string}
                 */
                status: "pending" | "sent" | "written" | "refused";
                error: string | null;
            } | null;
            /** @enum {string} */
            type: "bundle_silent";
            /** Format: uuid */
            bundleId: string;
            bundleName: string;
            /** Format: date-time */
            since: string;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            read: boolean;
            text: string;
            mail: {
                to: string;
                /**
                 * @description `written` is to a file, for want of SMTP_URL
                 * @enum {string}
                 */
                status: "pending" | "sent" | "written" | "refused";
                error: string | null;
            } | null;
            /** @enum {string} */
            type: "endpoint_disabled";
            /** Format: uuid */
            endpointId: string;
            endpointName: string;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            read: boolean;
            text: string;
            mail: {
                to: string;
                /**
                 * @description `written` is to a file, for want of SMTP_URL
                 * @enum {string}
                 */
                status: "pending" | "sent" | "written" | "refused";
                error: string | null;
            } | null;
            /** @enum {string} */
            type: "quota_used";
            month: string;
            quota: number;
        } | {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            read: boolean;
            text: string;
            mail: {
                to: string;
                /**
                 * @description `written` is to a file, for want of SMTP_URL
                 * @enum {string}
                 */
                status: "pending" | "sent" | "written" | "refused";
                error: string | null;
            } | null;
            /** @enum {string} */
            type: "connection_failed";
            /** Format: uuid */
            connectionId: string;
            connectionName: string;
            error: components["schemas"]["Failure"];
        };
        HeldEvents: {
            /** @description A discard cancels these */
            notBegun: number;
            /** @description These go on at the start in any case */
            begun: number;
            /** @description Marks the newest of them */
            upTo: number;
        };
        BulkResend: {
            /** Format: uuid */
            id: string;
            /** Format: uuid */
            bundleId: string | null;
            /** @enum {string} */
            mode: "resend" | "replay";
            total: number;
            /** @description Put in line, and not taken back by a cancel */
            resent: number;
            /** @description Got through their steps, or joined a digest */
            succeeded: number;
            filtered: number;
            /** @description Ended in an error, or await an automatic resend */
            failed: number;
            /** @description Failed polls, for which the bundle polled again */
            polled: number;
            /** @description Kept from going out by a cancel, or cancelled one by one */
            stopped: number;
            /** @description In line, running or waiting */
            going: number;
            /** @description Those of going whose bundle has stopped since */
            held: number;
            /** @description Not put in line yet */
            remaining: number;
            skipped: number;
            skippedBecause: {
                [key: string]: number;
            };
            /** @description None is going or remaining */
            done: boolean;
            cancelled: boolean;
            /** Format: date-time */
            createdAt: string;
        };
        Rehearsal: {
            /** @description Newest first */
            results: components["schemas"]["RehearsalResult"][];
            /** @description Executions that were too large, or for which the time ran out */
            skipped: number;
            /** @description The trigger has changed in more than its filter */
            hasUnrehearsedTrigger: boolean;
        };
        RehearsalResult: {
            /** Format: uuid */
            executionId: string;
            /** Format: date-time */
            createdAt: string;
            /** @description Of the real execution */
            status: string;
            /** @enum {string} */
            verdict: "same" | "changed" | "error";
            differences: components["schemas"]["RehearsalDifference"][];
            /** @description How many differences are not listed */
            moreDifferences: number;
            /** @description An error of the real execution that the draft does nothing about */
            keptError: {
                /** @enum {string} */
                type: "partner" | "timeout" | "connection" | "config";
                /** @description In English, unless the header Sheaf-Language names another language */
                message: string;
                reason?: components["schemas"]["Message"];
                stepKey: string;
            } | null;
        };
        RehearsalDifference: {
            /** @enum {string} */
            type: "changed" | "added" | "removed" | "mended" | "error" | "unknown";
            stepKey: string;
            /** @description The index of the item in each loop around the step */
            items: number[];
            changes: components["schemas"]["RehearsalChange"][];
            /** @description How many changes are not listed */
            moreChanges: number;
            /** @description What the step would fail with */
            error?: components["schemas"]["Failure"];
            /** @description What the step failed with in the real execution */
            failedWith?: components["schemas"]["Failure"];
            /** @description For unknown: the step whose answer it needs, of which none is recorded */
            dependsOn?: string;
        };
        RehearsalChange: {
            /** @description Such as url, query.page or body.lines[0].price */
            field: string;
            /** @description Missing if the field was not there */
            before?: unknown;
            /** @description Missing if the field would not be there */
            after?: unknown;
        };
        Samples: {
            samples: components["schemas"]["Sample"][];
            /** @description How many were found. Not all of them may be listed */
            count: number;
            /** @description The requests that were made. Only the first answer and a failed one have their body */
            pages: {
                request: components["schemas"]["SentRequest"] | null;
                response: components["schemas"]["Answer"] | null;
                itemCount: number;
            }[];
            /** @description Why a poll failed, or why the latest webhook was refused */
            error: components["schemas"]["Failure"] | null;
            note: {
                message: string;
                reason: components["schemas"]["Message"];
            } | null;
            /** @description Where to send an event. Without a listener it is the bundle's own URL, whose events are executions */
            address: {
                url: string;
                /** Format: uuid */
                listenerId: string | null;
            } | null;
        };
        Sample: {
            event: {
                body: unknown;
                query: {
                    [key: string]: unknown;
                };
                headers: {
                    [key: string]: unknown;
                };
                /** @description Of a webhook */
                method?: string;
                /** @description Why a webhook could not be decoded, until a resend has read it */
                unreadable?: string;
            };
            /** @description Of a polled item, or of a caught event */
            id: unknown;
            /** @description An earlier one has the same id, so a run would skip it */
            isRepeat: boolean;
            /** @description The trigger's filter turns it down */
            isFiltered: boolean;
            filterError: components["schemas"]["Failure"] | null;
            /** @description If the event has masks: the real one, encrypted, for trying steps */
            receipt: string | null;
        };
        Trial: {
            error: components["schemas"]["Failure"] | null;
            /** @description Of a step that made several requests, those before the last */
            earlierExchanges: {
                request: components["schemas"]["SentRequest"] | null;
                response: components["schemas"]["Answer"] | null;
            }[];
            request: components["schemas"]["SentRequest"] | null;
            response: components["schemas"]["Answer"] | null;
            output: unknown;
            /** @description The lines that the step printed */
            logs: string[];
            logsReason?: components["schemas"]["Message"];
            durationMs: number;
            /** @description What the step's expressions saw */
            scope: {
                [key: string]: unknown;
            };
            /** @description Why the step is not run. While there is one, nothing is sent */
            obstacles: components["schemas"]["TrialRemark"][];
            /** @description They are all conditions, which ignoreConditions passes over */
            canIgnoreObstacles: boolean;
            /** @description Where the trial may differ from a real run */
            assumptions: components["schemas"]["TrialRemark"][];
            /** @description The item that was taken in each loop around the step */
            loops: {
                stepKey: string;
                index: number;
                count: number;
            }[];
            /** @description Changes when the step or anything that it reads does */
            basis: string;
            /** @description After a good run: its result, encrypted, for trying later steps */
            receipt: string | null;
        };
        TrialRemark: {
            /** @description The step that it is about, or "trigger" */
            stepKey: string;
            message: string;
            reason?: components["schemas"]["Message"];
        };
        Catalog: {
            steps: components["schemas"]["StepKind"][];
            triggers: components["schemas"]["TriggerKind"][];
            auth: components["schemas"]["AuthKind"][];
        };
        StepKind: {
            type: string;
            label: string;
            description?: string;
            help?: string;
            /** @description In ICU format, over its fields; `{a_b}` is the field `b` within `a` */
            summary?: string;
            icon?: string;
            /** @description Fields of which only one is set, with the words to choose each by */
            oneOf?: {
                label: string;
                fields: {
                    [key: string]: string;
                };
            };
            /** @description What to fill into a new one */
            initial: {
                [key: string]: unknown;
            };
            /** @description The fields of its `body` that are known before it runs */
            returns?: {
                path: string[];
                label: string;
            }[];
            fields: components["schemas"]["Field"][];
            /**
             * @description What running it changes beyond its execution
             * @enum {string}
             */
            effect: "nothing" | "sheaf" | "outside";
            /** @description What a trial really does */
            warning?: string;
            /** @description It cannot stand inside a loop */
            refusedInLoop?: boolean;
        };
        Field: {
            name: string;
            /** @enum {string} */
            type: "text" | "secret" | "template" | "expression" | "json" | "integer" | "boolean" | "choice" | "choices" | "reference" | "pairs" | "object" | "list" | "variant" | "steps";
            label: string;
            help?: string;
            placeholder?: string;
            required: boolean;
            default?: unknown;
            /** @description The title of the fold that it stands in */
            fold?: string;
            showIf?: {
                field: string;
                is: unknown[];
            };
            rows?: number;
            /** @description What one of its rows or items is called */
            rowName?: string;
            minItems?: number;
            /** @description A special control, in place of its type's */
            control?: string;
            hidden?: boolean;
            /** @description More names that expressions in or under it can read */
            sees?: string[];
            /** @description Its steps run once for each item */
            loop?: boolean;
            options?: {
                value: string;
                label: string;
            }[];
            /** @description The list of the API that its choices come from */
            source?: {
                path: string;
                where?: {
                    [key: string]: unknown;
                };
            };
            fields?: components["schemas"]["Field"][];
            variants?: {
                type: string;
                label: string;
                fields: components["schemas"]["Field"][];
            }[];
        };
        TriggerKind: {
            type: string;
            label: string;
            description?: string;
            help?: string;
            /** @description In ICU format, over its fields; `{a_b}` is the field `b` within `a` */
            summary?: string;
            icon?: string;
            /** @description Fields of which only one is set, with the words to choose each by */
            oneOf?: {
                label: string;
                fields: {
                    [key: string]: string;
                };
            };
            /** @description What to fill into a new one */
            initial: {
                [key: string]: unknown;
            };
            /** @description The fields of its `body` that are known before it runs */
            returns?: {
                path: string[];
                label: string;
            }[];
            fields: components["schemas"]["Field"][];
            /** @description Whether Sheaf asks a service for its events */
            polled: boolean;
            /** @description It gives sample events */
            sample?: {
                label: string;
                /** @description It calls no service, and waits for nothing */
                instant: boolean;
            };
        };
        AuthKind: {
            type: string;
            label: string;
            description?: string;
            help?: string;
            /** @description In ICU format, over its fields; `{a_b}` is the field `b` within `a` */
            summary?: string;
            icon?: string;
            /** @description Fields of which only one is set, with the words to choose each by */
            oneOf?: {
                label: string;
                fields: {
                    [key: string]: string;
                };
            };
            /** @description What to fill into a new one */
            initial: {
                [key: string]: unknown;
            };
            /** @description The fields of its `body` that are known before it runs */
            returns?: {
                path: string[];
                label: string;
            }[];
            fields: components["schemas"]["Field"][];
            /** @description Whether an SMTP connection can have it */
            smtp: boolean;
        };
        AppItem: {
            id: string;
            name: string;
            builtIn: boolean;
            description: string | null;
            /** @enum {string} */
            category: "chat" | "crm" | "office" | "commerce" | "projects" | "marketing" | "ai" | "data" | "other";
            icon: {
                /** @description SVG path data, to be filled, in a box of 24 by 24 */
                path: string;
                color: string;
            } | null;
            /** @description How many it has, beside "any request" */
            actions: number;
            events: number;
        };
        AppSearchItem: {
            key: string;
            label: string;
            help?: string;
            method?: string;
            path?: string;
            app: string;
            appName: string;
            icon: {
                /** @description SVG path data, to be filled, in a box of 24 by 24 */
                path: string;
                color: string;
            } | null;
        };
        App: {
            id: string;
            name: string;
            builtIn: boolean;
            description: string | null;
            /** @enum {string} */
            category: "chat" | "crm" | "office" | "commerce" | "projects" | "marketing" | "ai" | "data" | "other";
            icon: {
                /** @description SVG path data, to be filled, in a box of 24 by 24 */
                path: string;
                color: string;
            } | null;
            /** @description How many it has, beside "any request" */
            actions: number;
            events: number;
            notes: string[];
            checkedAgainst: string[];
            /** @description For a protocol other than HTTP */
            driver: string | null;
            connection: {
                /** @description Whether its actions and events need one */
                required: boolean;
                help: string | null;
                /** @description The form of a connection's fields */
                fields: components["schemas"]["AppField"][];
                /** @description The app names no address, so each connection must */
                needsBaseUrl: boolean;
                /** @description For OAuth with consent: register it with the provider */
                redirectUrl: string | null;
            } | null;
        };
        AppField: {
            name: string;
            /** @enum {string} */
            type: "text" | "secret" | "template" | "expression" | "json" | "integer" | "boolean" | "choice" | "choices" | "reference" | "pairs" | "object" | "list" | "variant" | "steps";
            label: string;
            help?: string;
            placeholder?: string;
            required: boolean;
            default?: unknown;
            /** @description The title of the fold that it stands in */
            fold?: string;
            showIf?: {
                field: string;
                is: unknown[];
            };
            rows?: number;
            /** @description What one of its rows or items is called */
            rowName?: string;
            minItems?: number;
            /** @description A special control, in place of its type's */
            control?: string;
            hidden?: boolean;
            /** @description More names that expressions in or under it can read */
            sees?: string[];
            /** @description Its steps run once for each item */
            loop?: boolean;
            options?: {
                value: string;
                label: string;
            }[];
            /** @description The list of the API that its choices come from */
            source?: {
                path: string;
                where?: {
                    [key: string]: unknown;
                };
            };
            /**
             * @description What its value is converted to
             * @enum {string}
             */
            valueType: "string" | "text" | "integer" | "number" | "boolean" | "date" | "datetime" | "file" | "list" | "object" | "json" | "any";
            choices?: {
                /** @description The last part of the route that loads it */
                name: string;
                /** @description The inputs that must be filled in first */
                dependsOn: string[];
                /** @description The inputs whose change may change the list */
                reads: string[];
                /** @description The service searches for `q` itself, and may find more than it lists without */
                searches: boolean;
            };
            dynamicFields?: {
                /** @description The last part of the route that loads it */
                name: string;
                /** @description The inputs that must be filled in first */
                dependsOn: string[];
                /** @description The inputs whose change may change the list */
                reads: string[];
                /** @description The service searches for `q` itself, and may find more than it lists without */
                searches: boolean;
            };
            fields?: components["schemas"]["AppField"][];
        };
        AppPartItem: {
            key: string;
            label: string;
            help?: string;
            method?: string;
            path?: string;
        };
        AppPart: {
            key: string;
            label: string;
            help?: string;
            method?: string;
            path?: string;
            /** @description A JSON Schema. An object within itself, or past 1,000 fields, is given without its own */
            input: {
                [key: string]: unknown;
            };
            /** @description The form of its input */
            fields: components["schemas"]["AppField"][];
            /** @description A JSON Schema of the body that later steps read */
            output: {
                [key: string]: unknown;
            } | null;
            /** @description The fields of that body; a 0 in a path stands for a list's item */
            returns: {
                path: (string | number)[];
                label: string;
                /** @enum {string} */
                type: "string" | "text" | "integer" | "number" | "boolean" | "date" | "datetime" | "file" | "list" | "object" | "json" | "any";
            }[];
            /** @description For an action that can be polled: where its items are, and what tells them apart */
            list: {
                items: string;
                id: string;
            } | null;
            /** @description A made-up body of that shape */
            sample: unknown;
        };
        AppChoices: {
            /** @description The inputs that it depends on, and whose values are not known */
            missing: string[];
            /** @description The account has more than was read */
            hasMore: boolean;
            error: components["schemas"]["Failure"] | null;
            items: {
                value: string;
                label: string;
            }[];
        };
        AppDynamicFields: {
            /** @description The inputs that it depends on, and whose values are not known */
            missing: string[];
            /** @description The account has more than was read */
            hasMore: boolean;
            error: components["schemas"]["Failure"] | null;
            fields: components["schemas"]["AppField"][];
        };
        Template: {
            id: string;
            name: string;
            description: string;
            /** @description The inputs that the user must choose, by the step's key or under `trigger` */
            ask: {
                [key: string]: string[];
            };
            /** @description The body for POST /api/bundles, less its name, its connections and the inputs in `ask` */
            bundle: {
                [key: string]: unknown;
            };
        };
        StoreEntry: {
            /** Format: uuid */
            id: string;
            /** Format: uuid */
            bundleId: string | null;
            name: string;
            value: unknown;
            /** Format: date-time */
            updatedAt: string;
            /** Format: date-time */
            expiresAt: string | null;
        };
        Overview: {
            /** Format: uuid */
            bundleId: string;
            name: string;
            tags: string[];
            /** @description The ids of the apps that it uses */
            apps: string[];
            triggerType: string;
            /** @description Its trigger is one that `POST …/run` works for */
            canRunNow: boolean;
            /** @enum {string} */
            status: "running" | "stopped";
            /** @enum {string|null} */
            stopReason: "manual" | "penalty" | "daily_check" | "weekly_check" | null;
            penaltyPoints: number;
            /** Format: date-time */
            nextPollAt: string | null;
            /** @description Failed executions that await a person, counted up to 1000; no polls */
            failed: number;
            /** @description Executions that await an automatic resend, counted up to 1000 */
            retrying: number;
            /**
             * Format: date-time
             * @description Null after a good poll
             */
            pollsFailingSince: string | null;
            /** @description Sheaf could not subscribe to its app's events */
            subscriptionFailed: boolean;
            /**
             * Format: date-time
             * @description Set from the report of a silence until the next event
             */
            silentSince: string | null;
            /**
             * Format: date-time
             * @description The last execution that ended without an error, or the last empty poll
             */
            lastSuccessAt: string | null;
            held: number;
            /**
             * Format: date-time
             * @description The start of the first hour
             */
            from: string;
            /** @description Executions that ended without an error, hour by hour */
            successes: number[];
            errors: number[];
        };
        ImportedApp: {
            id: string;
            name: string;
            /** @description How many operations became actions */
            actions: number;
            /** @description The operations that did not */
            skipped: {
                method: string;
                path: string;
                reason: string;
            }[];
            /** @description What else of the file was left out */
            warnings: string[];
        };
        AuditEntry: {
            /** Format: uuid */
            id: string;
            /** Format: date-time */
            createdAt: string;
            user: {
                /** Format: uuid */
                id: string;
                email: string;
            };
            /** @description The API key that was used, if any */
            keyName: string | null;
            /** @description Such as bundle_started */
            action: string;
            /** @description The action in words, which the object's name follows */
            text: string;
            object: {
                type: string;
                id: string | null;
                name: string | null;
            } | null;
            details: {
                /** @description The version that the bundle then had */
                version?: number;
                /** @enum {string} */
                held?: "run" | "discard";
                approved?: boolean;
                /** @enum {string} */
                mode?: "resend" | "replay";
                /** @description The executions that a bulk resend took */
                total?: number;
                /** @enum {string} */
                role?: "viewer" | "operator" | "editor" | "admin";
                /** @description The new owner */
                owner?: {
                    email: string;
                };
                /** @description The names of the fields that an edit sent */
                fields?: string[];
            };
            /** @description False while the call is under way, or if Sheaf failed during it */
            isConfirmed: boolean;
        };
        Workspace: {
            /** Format: uuid */
            id: string;
            name: string;
            isPersonal: boolean;
            /**
             * @description Yours
             * @enum {string}
             */
            role: "viewer" | "operator" | "editor" | "admin";
            /** Format: date-time */
            createdAt: string;
        };
        Member: {
            /**
             * Format: uuid
             * @description The user's
             */
            id: string;
            email: string;
            /** @enum {string} */
            role: "viewer" | "operator" | "editor" | "admin";
            disabled: boolean;
        };
        Invitation: {
            /** Format: uuid */
            id: string;
            /** @description Whether anyone who has the link can accept it */
            isLink: boolean;
            /** @description For a link, the address that its holder has given, if any */
            email: string | null;
            isMailed: boolean;
            /** @enum {string} */
            role: "viewer" | "operator" | "editor" | "admin";
            /** Format: date-time */
            createdAt: string;
            /** Format: date-time */
            expiresAt: string;
        };
        Recipients: {
            owner: {
                /**
                 * Format: uuid
                 * @description The user's
                 */
                id: string;
                email: string;
            };
            subscribers: {
                /**
                 * Format: uuid
                 * @description The user's
                 */
                id: string;
                email: string;
            }[];
        };
        MovePreview: {
            trigger: components["schemas"]["Trigger"];
            steps: components["schemas"]["Step"][];
            policy: components["schemas"]["Policy"];
            /** @description The zone of dates that name none; null is the owner's */
            dateZone: string | null;
            /** @description The version that it was compared with */
            baseVersion: number | null;
            /** @description Those that must be given in `secrets` */
            secrets: {
                /** @description Its name in `secrets` */
                field: string;
                path: (string | number)[];
                /** @description The field with its masks */
                text: string;
                /** @description How many masks it has */
                count: number;
            }[];
            obstacles: {
                code: string;
                message: string;
                reason: components["schemas"]["Message"];
            }[];
            references: {
                /** Format: uuid */
                id: string;
                /** @description connection, endpoint, app or bundle */
                what: string;
                name: string;
                /**
                 * @description One that is `needed` stays, and lacks its entry in `use`
                 * @enum {string}
                 */
                fate: "moves" | "replaced" | "needed";
                /** @description Null if it can move along */
                staysBecause: {
                    message: string;
                    reason: components["schemas"]["Message"];
                } | null;
                /** @description What could stand for it there */
                choices: {
                    /** Format: uuid */
                    id: string;
                    name: string;
                }[];
            }[];
            /** @description Those that it reads */
            variables: {
                name: string;
                /**
                 * @description One that exists there is not copied
                 * @enum {string}
                 */
                fate: "copied" | "same" | "differs";
            }[];
            /** @description Shared values stay, and it will use those of the other workspace */
            usesSharedStore: boolean;
            /** @description Who will own it */
            owner: {
                /**
                 * Format: uuid
                 * @description The user's
                 */
                id: string;
                email: string;
            };
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    HealthController_health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
        };
    };
    UsersController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["User"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    UsersController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email: string;
                    timezone?: string;
                    /** @enum {string|null} */
                    language?: "en" | "ru" | null;
                    password?: string | null;
                    /** @default null */
                    deliveryQuota?: number | null;
                    /** @default false */
                    isAdmin?: boolean;
                    /**
                     * @description Whether to make a first API key
                     * @default true
                     */
                    withKey?: boolean;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        apiKey: string | null;
                    };
                };
            };
        };
    };
    UsersController_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email?: string;
                    deliveryQuota?: number | null;
                    isAdmin?: boolean;
                    disabled?: boolean;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
        };
    };
    UsersController_passwordLink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        url: string;
                    };
                };
            };
        };
    };
    ProfileController_read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
        };
    };
    ProfileController_update: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email?: string;
                    timezone?: string;
                    /** @enum {string|null} */
                    language?: "en" | "ru" | null;
                    notifyOnErrors?: boolean;
                    /** Format: email */
                    notificationEmail?: string | null;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
        };
    };
    ProfileController_listKeys: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ApiKey"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    ProfileController_addKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    /**
                     * Format: uuid
                     * @description Limits the key to this workspace; it then needs a `role` too
                     */
                    workspaceId?: string | null;
                    /** @enum {string|null} */
                    role?: "viewer" | "operator" | "editor" | "admin" | null;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string;
                        /**
                         * Format: uuid
                         * @description Null for a key that can do all that its user can
                         */
                        workspaceId: string | null;
                        /** @enum {string|null} */
                        role: "viewer" | "operator" | "editor" | "admin" | null;
                        /** Format: date-time */
                        createdAt: string;
                        apiKey: string;
                    };
                };
            };
        };
    };
    ProfileController_revokeKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    SignInController_options: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The name of the OpenID Connect provider, if there is one */
                        provider: string | null;
                        /** @description Whether Sheaf can mail a link */
                        sendsMail: boolean;
                    };
                };
            };
        };
    };
    SignInController_withPassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email: string;
                    password: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    SignInController_withLink: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                    password: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    SignInController_signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    SignInController_changePassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    current: string;
                    password: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    LinksController_read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The account, or the address that the link confirms */
                        email: string;
                    };
                };
            };
        };
    };
    LinksController_forgotPassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    LinksController_changeEmail: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: email */
                    email: string;
                    current: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "changed" | "mailed";
                    };
                };
            };
        };
    };
    LinksController_confirmEmail: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    VariablesController_list: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Variable"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    VariablesController_set: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    value: unknown;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Variable"];
                };
            };
        };
    };
    VariablesController_delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    EndpointsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Endpoint"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    EndpointsController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    url: string;
                    /** @description The URL's host if left out */
                    name?: string | null;
                    headers?: {
                        [key: string]: string;
                    } | null;
                    /** @description The notifications that it gets */
                    events?: ("error_digest" | "bundle_stopped" | "bundle_at_risk" | "bundle_silent" | "endpoint_disabled" | "quota_used" | "connection_failed")[] | null;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string;
                        url: string;
                        headers: {
                            [key: string]: string;
                        };
                        events: string[];
                        /** @enum {string} */
                        status: "enabled" | "disabled";
                        consecutiveFailures: number;
                        heldEvents: number;
                        failedEvents: number;
                        /** Format: date-time */
                        createdAt: string;
                        secret: string;
                    };
                };
            };
        };
    };
    EndpointsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
        };
    };
    EndpointsController_delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    EndpointsController_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    url?: string;
                    /** @description The URL's host if left out */
                    name?: string | null;
                    headers?: {
                        [key: string]: string;
                    } | null;
                    /** @description The notifications that it gets */
                    events?: ("error_digest" | "bundle_stopped" | "bundle_at_risk" | "bundle_silent" | "endpoint_disabled" | "quota_used" | "connection_failed")[] | null;
                    /** @enum {string} */
                    status?: "enabled" | "disabled";
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Endpoint"];
                };
            };
        };
    };
    EndpointsController_rotateSecret: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string;
                        url: string;
                        headers: {
                            [key: string]: string;
                        };
                        events: string[];
                        /** @enum {string} */
                        status: "enabled" | "disabled";
                        consecutiveFailures: number;
                        heldEvents: number;
                        failedEvents: number;
                        /** Format: date-time */
                        createdAt: string;
                        secret: string;
                    };
                };
            };
        };
    };
    DeliveriesController_test: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EndpointCall"];
                };
            };
        };
    };
    DeliveriesController_listCalls: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                ok?: string;
                eventId?: string;
                from?: string;
                to?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["EndpointCall"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    DeliveriesController_listEvents: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                status?: "pending" | "held" | "delivered" | "failed";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["EndpointEvent"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    DeliveriesController_resend: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                eventId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    DeliveriesController_recover: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    since: string;
                };
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @description The events that are back in line */
                        recovered: number;
                        /** @description The calls that the quota allowed at that moment; null without a limit */
                        quotaLeft: number | null;
                    };
                };
            };
        };
    };
    DeliveriesController_usage: {
        parameters: {
            query?: {
                month?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Usage"];
                };
            };
        };
    };
    FieldPreviewsController_expressions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    expressions: string[];
                    /**
                     * @description What they read, `vars` included
                     * @default {}
                     */
                    data?: {
                        [key: string]: unknown;
                    };
                    /**
                     * @description Names that they may read beside those in `data`
                     * @default []
                     */
                    names?: string[];
                    dateZone?: string | null;
                    /**
                     * Format: uuid
                     * @description Its owner's zone is the default; without it, your own is
                     */
                    bundleId?: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        results: components["schemas"]["ExpressionPreview"][];
                    };
                };
            };
        };
    };
    FieldPreviewsController_schedule: {
        parameters: {
            query: {
                cron: string;
                timezone?: string;
                /** @description Its owner's zone is the default; without it, your own is */
                bundleId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        timezone: string;
                        times: string[];
                    };
                };
            };
        };
    };
    BundlesController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Words that the name, the tags or the apps' ids must hold */
                q?: string;
                tag?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Bundle"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    BundlesController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    tags?: string[];
                    trigger: components["schemas"]["Trigger"];
                    steps: components["schemas"]["Step"][];
                    /** @default {} */
                    policy?: components["schemas"]["Policy"];
                    /** @description The zone of dates that name none; null is the owner's */
                    dateZone?: string | null;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    BundlesController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    BundlesController_delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    BundlesController_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name?: string;
                    tags?: string[];
                    trigger?: components["schemas"]["Trigger"];
                    steps?: components["schemas"]["Step"][];
                    policy?: components["schemas"]["Policy"];
                    /** @description The zone of dates that name none; null is the owner's */
                    dateZone?: string | null;
                    /**
                     * @description What an edit does with the older items that it may bring up
                     * @enum {string}
                     */
                    seen?: "skipOlder" | "keep" | "reset";
                    /** @description The edit is refused unless the bundle still has this version */
                    baseVersion?: number;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    BundlesController_stop: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    BundlesController_poll: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    BundlesController_rotateUrl: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    BundlesController_history: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["HistoryEntry"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    PortableController_export: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        name: string;
                        tags?: string[];
                        trigger: components["schemas"]["Trigger"];
                        steps: components["schemas"]["Step"][];
                        policy: components["schemas"]["Policy"];
                        /**
                         * @description The zone of dates that name none; null is the owner's
                         * @default null
                         */
                        dateZone: string | null;
                        /** @enum {string} */
                        format: "sheaf-bundle/2";
                        /**
                         * @description The name of each connection, endpoint and bundle that it uses
                         * @default {}
                         */
                        names: {
                            [key: string]: string;
                        };
                    };
                };
            };
        };
    };
    PortableController_import: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    tags?: string[];
                    trigger: components["schemas"]["Trigger"];
                    steps: components["schemas"]["Step"][];
                    /** @default {} */
                    policy?: components["schemas"]["Policy"];
                    /** @description The zone of dates that name none; null is the owner's */
                    dateZone?: string | null;
                    /** @enum {string} */
                    format: "sheaf-bundle/2";
                    /**
                     * @description The name of each connection, endpoint and bundle that it uses
                     * @default {}
                     */
                    names?: {
                        [key: string]: string;
                    };
                    /**
                     * @description Your own connection, endpoint or bundle for an id in the definition
                     * @default {}
                     */
                    use?: {
                        [key: string]: string;
                    };
                    /** @description By field, what stands behind its mask; a list for a field with several masks */
                    secrets?: {
                        [key: string]: string | string[];
                    };
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    PortableController_preview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    tags?: string[];
                    trigger: components["schemas"]["Trigger"];
                    steps: components["schemas"]["Step"][];
                    /** @default {} */
                    policy?: components["schemas"]["Policy"];
                    /** @description The zone of dates that name none; null is the owner's */
                    dateZone?: string | null;
                    /** @enum {string} */
                    format: "sheaf-bundle/2";
                    /**
                     * @description The name of each connection, endpoint and bundle that it uses
                     * @default {}
                     */
                    names?: {
                        [key: string]: string;
                    };
                    /**
                     * @description Your own connection, endpoint or bundle for an id in the definition
                     * @default {}
                     */
                    use?: {
                        [key: string]: string;
                    };
                    /** @description By field, what stands behind its mask; a list for a field with several masks */
                    secrets?: {
                        [key: string]: string | string[];
                    };
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChangePreview"];
                };
            };
        };
    };
    PortableController_importInto: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    tags?: string[];
                    trigger: components["schemas"]["Trigger"];
                    steps: components["schemas"]["Step"][];
                    /** @default {} */
                    policy?: components["schemas"]["Policy"];
                    /** @description The zone of dates that name none; null is the owner's */
                    dateZone?: string | null;
                    /** @enum {string} */
                    format: "sheaf-bundle/2";
                    /**
                     * @description The name of each connection, endpoint and bundle that it uses
                     * @default {}
                     */
                    names?: {
                        [key: string]: string;
                    };
                    /**
                     * @description Your own connection, endpoint or bundle for an id in the definition
                     * @default {}
                     */
                    use?: {
                        [key: string]: string;
                    };
                    /** @description By field, what stands behind its mask; a list for a field with several masks */
                    secrets?: {
                        [key: string]: string | string[];
                    };
                    /**
                     * @description What an edit does with the older items that it may bring up
                     * @enum {string}
                     */
                    seen?: "skipOlder" | "keep" | "reset";
                    /** @description The edit is refused unless the bundle still has this version */
                    baseVersion?: number;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    PortableController_previewInto: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    tags?: string[];
                    trigger: components["schemas"]["Trigger"];
                    steps: components["schemas"]["Step"][];
                    /** @default {} */
                    policy?: components["schemas"]["Policy"];
                    /** @description The zone of dates that name none; null is the owner's */
                    dateZone?: string | null;
                    /** @enum {string} */
                    format: "sheaf-bundle/2";
                    /**
                     * @description The name of each connection, endpoint and bundle that it uses
                     * @default {}
                     */
                    names?: {
                        [key: string]: string;
                    };
                    /**
                     * @description Your own connection, endpoint or bundle for an id in the definition
                     * @default {}
                     */
                    use?: {
                        [key: string]: string;
                    };
                    /** @description By field, what stands behind its mask; a list for a field with several masks */
                    secrets?: {
                        [key: string]: string | string[];
                    };
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChangePreview"];
                };
            };
        };
    };
    VersionsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["BundleVersion"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    VersionsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        version: number;
                        /**
                         * Format: date-time
                         * @description Null for an old version whose time was not kept
                         */
                        createdAt: string | null;
                        author: {
                            /** Format: uuid */
                            id: string;
                            email: string;
                        } | null;
                        restoredFrom: number | null;
                        /** @description From the version before */
                        changes: components["schemas"]["Difference"][];
                        trigger: components["schemas"]["Trigger"];
                        steps: components["schemas"]["Step"][];
                        policy: components["schemas"]["Policy"];
                        /** @description The zone of dates that name none; null is the owner's */
                        dateZone: string | null;
                    };
                };
            };
        };
    };
    VersionsController_previewRestore: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChangePreview"];
                };
            };
        };
    };
    VersionsController_restore: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                version: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * @description What an edit does with the older items that it may bring up
                     * @enum {string}
                     */
                    seen?: "skipOlder" | "keep" | "reset";
                    /** @description The edit is refused unless the bundle still has this version */
                    baseVersion?: number;
                    /**
                     * @description Your own connection, endpoint or bundle for an id in the definition
                     * @default {}
                     */
                    use?: {
                        [key: string]: string;
                    };
                    /** @description By field, what stands behind its mask; a list for a field with several masks */
                    secrets?: {
                        [key: string]: string | string[];
                    };
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    VersionsController_duplicate: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name?: string;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    ConnectionsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Connection"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    ConnectionsController_create: {
        parameters: {
            query?: {
                /** @description With false, it is saved at once, and left unchecked */
                check?: "true" | "false";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                    /** @description The app that it is a connection of */
                    app?: string | null;
                    /** @description Required without an app. With one, null leaves it to the app */
                    baseUrl?: string | null;
                    auth?: components["schemas"]["Auth"] | null;
                    /** @description The app's fields, or without an app named secrets. Requests read them as connection.<name> */
                    fields?: {
                        [key: string]: unknown;
                    } | null;
                    check?: components["schemas"]["Request"] | null;
                    rateLimit?: components["schemas"]["RateLimit"] | null;
                    /** @description The sender, for an SMTP connection */
                    from?: string | null;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Connection"];
                };
            };
        };
    };
    ConnectionsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Connection"];
                };
            };
        };
    };
    ConnectionsController_delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    ConnectionsController_update: {
        parameters: {
            query?: {
                /** @description With false, it is saved at once, and left unchecked */
                check?: "true" | "false";
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name?: string;
                    /** @description The app that it is a connection of */
                    app?: string | null;
                    /** @description Required without an app. With one, null leaves it to the app */
                    baseUrl?: string | null;
                    auth?: components["schemas"]["Auth"] | null;
                    /** @description The app's fields, or without an app named secrets. Requests read them as connection.<name> */
                    fields?: {
                        [key: string]: unknown;
                    } | null;
                    check?: components["schemas"]["Request"] | null;
                    rateLimit?: components["schemas"]["RateLimit"] | null;
                    /** @description The sender, for an SMTP connection */
                    from?: string | null;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Connection"];
                };
            };
        };
    };
    ConnectionsController_check: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Connection"];
                };
            };
        };
    };
    OAuthController_authorize: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        url: string;
                    };
                };
            };
        };
    };
    OAuthController_finish: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    state: string;
                    code?: string;
                    error?: string;
                    error_description?: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        name: string;
                        /** @description The app that it is a connection of */
                        app: string | null;
                        baseUrl: string;
                        auth: components["schemas"]["Auth"];
                        fields: {
                            [key: string]: string | number | boolean;
                        } | null;
                        check: components["schemas"]["Request"] | null;
                        rateLimit: components["schemas"]["RateLimit"] | null;
                        /** @description The sender, for an SMTP connection */
                        from: string | null;
                        /** @enum {string} */
                        status: "ok" | "error" | "unchecked";
                        error: components["schemas"]["Failure"] | null;
                        /** @description For an auth with tokens: whether Sheaf holds a token */
                        authorized: boolean | null;
                        /** @description For the authorization-code grant: register it with the provider */
                        redirectUrl: string | null;
                        /** Format: date-time */
                        createdAt: string;
                        /** @description Why no new access was granted. A connection that had some keeps it */
                        refusal: components["schemas"]["Failure"] | null;
                    };
                };
            };
        };
    };
    JournalController_list: {
        parameters: {
            query?: {
                bundleId?: string;
                /** @description One or several, with commas between */
                status?: ("held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled")[];
                errorType?: "partner" | "timeout" | "connection" | "config";
                /** @description The step that failed */
                stepKey?: string;
                /** @description An error group's cause */
                cause?: string;
                from?: string;
                to?: string;
                /** @description Text in the event, the error or a step's data, in any letter case; or an execution's id */
                q?: string;
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ExecutionSummary"][];
                        nextCursor: string | null;
                        /**
                         * Format: date-time
                         * @description Set when a search ran out of time; nextCursor goes on from there
                         */
                        searchedBackTo: string | null;
                    };
                };
            };
        };
    };
    JournalController_errors: {
        parameters: {
            query?: {
                bundleId?: string;
                /** @description One or several, with commas between */
                status?: ("held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled")[];
                errorType?: "partner" | "timeout" | "connection" | "config";
                /** @description The step that failed */
                stepKey?: string;
                /** @description An error group's cause */
                cause?: string;
                from?: string;
                to?: string;
                /** @description Text in the event, the error or a step's data, in any letter case; or an execution's id */
                q?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ErrorGroup"][];
                    };
                };
            };
        };
    };
    JournalController_export: {
        parameters: {
            query?: {
                bundleId?: string;
                /** @description One or several, with commas between */
                status?: ("held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled")[];
                errorType?: "partner" | "timeout" | "connection" | "config";
                /** @description The step that failed */
                stepKey?: string;
                /** @description An error group's cause */
                cause?: string;
                from?: string;
                to?: string;
                /** @description Text in the event, the error or a step's data, in any letter case; or an execution's id */
                q?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    JournalController_read: {
        parameters: {
            query?: {
                /** @description Give only this many, the latest. By default, all */
                attempts?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Execution"];
                };
            };
        };
    };
    JournalController_attempts: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                stepKey?: string;
                /** @description The index of an item in the outermost loop */
                item?: number;
                onlyErrors?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Attempt"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    JournalController_steps: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["StepSummary"][];
                    };
                };
            };
        };
    };
    FilesController_download: {
        parameters: {
            query?: {
                /** @description To save it under */
                name?: string;
            };
            header?: never;
            path: {
                fileId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    NotificationsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                read?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Notification"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    NotificationsController_mark: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    read: boolean;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Notification"];
                };
            };
        };
    };
    NotificationsController_markAllRead: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    HeldWorkController_count: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["HeldEvents"];
                };
            };
        };
    };
    HeldWorkController_start: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    held?: "run" | "discard";
                    /** @description From `GET …/held`: events that came after that count are not discarded */
                    upTo?: number;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    ExecutionsController_replay: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        executionId: string;
                    };
                };
            };
        };
    };
    ExecutionsController_cancel: {
        parameters: {
            query?: {
                /** @description Give only this many, the latest. By default, all */
                attempts?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Execution"];
                };
            };
        };
    };
    ResendsController_whyNot: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        refusal: {
                            code: string;
                            detail: string;
                            reason: components["schemas"]["Message"];
                        } | null;
                    };
                };
            };
        };
    };
    ResendsController_resend: {
        parameters: {
            query?: {
                /** @description Give only this many, the latest. By default, all */
                attempts?: number;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Execution"];
                };
            };
        };
    };
    ResendsController_stranded: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    steps: components["schemas"]["Step"][];
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        count: number;
                    };
                };
            };
        };
    };
    ResendsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["BulkResend"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    ResendsController_start: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    filter: {
                        /** Format: uuid */
                        bundleId?: string;
                        /** @description One or several, with commas between */
                        status?: ("held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled")[];
                        /** @enum {string} */
                        errorType?: "partner" | "timeout" | "connection" | "config";
                        /** @description The step that failed */
                        stepKey?: string;
                        /** @description An error group's cause */
                        cause?: string;
                        from?: string;
                        to?: string;
                        /** @description Text in the event, the error or a step's data, in any letter case; or an execution's id */
                        q?: string;
                    };
                    /**
                     * @description resend goes on from the failed step; replay makes a new execution of each event
                     * @enum {string}
                     */
                    mode?: "resend" | "replay";
                    /** @default 50 */
                    perSecond?: number;
                };
            };
        };
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkResend"];
                };
            };
        };
    };
    ResendsController_preview: {
        parameters: {
            query?: {
                bundleId?: string;
                /** @description One or several, with commas between */
                status?: ("held" | "queued" | "running" | "waiting" | "retrying" | "succeeded" | "filtered" | "collected" | "failed" | "cancelled")[];
                errorType?: "partner" | "timeout" | "connection" | "config";
                /** @description The step that failed */
                stepKey?: string;
                /** @description An error group's cause */
                cause?: string;
                from?: string;
                to?: string;
                /** @description Text in the event, the error or a step's data, in any letter case; or an execution's id */
                q?: string;
                /** @description resend goes on from the failed step; replay makes a new execution of each event */
                mode?: "resend" | "replay";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        total: number;
                        /** @description Those for whose record a later event has run steps, which a resend could undo */
                        overtaken: number;
                        /** @description Those that would be skipped, since their bundle is stopped */
                        inStoppedBundles: number;
                    };
                };
            };
        };
    };
    ResendsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BulkResend"];
                };
            };
        };
    };
    ResendsController_cancel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    RehearsalsController_rehearse: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    steps: components["schemas"]["Step"][];
                    /** @description Only its filter is rehearsed */
                    trigger?: components["schemas"]["Trigger"];
                    /** @description An unsaved zone, in place of the bundle's; null is the owner's */
                    dateZone?: string | null;
                    /**
                     * @description How many of the latest executions
                     * @default 100
                     */
                    last?: number;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rehearsal"];
                };
            };
        };
    };
    SamplesController_find: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    trigger: components["schemas"]["Trigger"];
                    /**
                     * Format: uuid
                     * @description Gives the secrets behind the trigger's masks, and its webhook URL
                     */
                    bundleId?: string;
                    /** @description An unsaved zone, in place of the bundle's; null is the owner's */
                    dateZone?: string | null;
                    /**
                     * Format: uuid
                     * @description From an earlier answer, to see what has arrived at its address
                     */
                    listenerId?: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Samples"];
                };
            };
        };
    };
    TrialsController_preview: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    stepKey: string;
                    /**
                     * Format: uuid
                     * @description Gives the steps, and the secrets behind masks; by default the execution's
                     */
                    bundleId?: string;
                    /** @description Unsaved steps, in place of the bundle's */
                    steps?: components["schemas"]["Step"][];
                    /**
                     * @description The keys of steps that only stand in for unfinished ones
                     * @default []
                     */
                    unfinished?: string[];
                    /** @description An unsaved filter, in place of the trigger's */
                    filter?: string | null;
                    /** @description An unsaved zone, in place of the bundle's; null is the owner's */
                    dateZone?: string | null;
                    /** @description The step stands for the trigger's request, whose secrets are behind its masks */
                    isPoll?: boolean;
                    /**
                     * Format: uuid
                     * @description A past execution, whose event and outputs are used
                     */
                    executionId?: string;
                    event?: {
                        /** @default null */
                        body?: unknown;
                        /** @default {} */
                        query?: {
                            [key: string]: unknown;
                        };
                        /** @default {} */
                        headers?: {
                            [key: string]: unknown;
                        };
                        method?: string;
                    };
                    /** @description The receipt of a sample, in place of its masked event */
                    eventReceipt?: string;
                    /** @description The index of the item to take in each loop around the step */
                    items?: number[];
                    /**
                     * @description Run the step although the sample would not get to it
                     * @default false
                     */
                    ignoreConditions?: boolean;
                    /**
                     * @description Sample bodies of earlier steps, by their keys
                     * @default {}
                     */
                    outputs?: {
                        [key: string]: unknown;
                    };
                    /**
                     * @description Receipts of earlier steps that were run, by their keys. A step in a loop has one for each item
                     * @default {}
                     */
                    receipts?: {
                        [key: string]: string | string[];
                    };
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
        };
    };
    TrialsController_run: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    stepKey: string;
                    /**
                     * Format: uuid
                     * @description Gives the steps, and the secrets behind masks; by default the execution's
                     */
                    bundleId?: string;
                    /** @description Unsaved steps, in place of the bundle's */
                    steps?: components["schemas"]["Step"][];
                    /**
                     * @description The keys of steps that only stand in for unfinished ones
                     * @default []
                     */
                    unfinished?: string[];
                    /** @description An unsaved filter, in place of the trigger's */
                    filter?: string | null;
                    /** @description An unsaved zone, in place of the bundle's; null is the owner's */
                    dateZone?: string | null;
                    /** @description The step stands for the trigger's request, whose secrets are behind its masks */
                    isPoll?: boolean;
                    /**
                     * Format: uuid
                     * @description A past execution, whose event and outputs are used
                     */
                    executionId?: string;
                    event?: {
                        /** @default null */
                        body?: unknown;
                        /** @default {} */
                        query?: {
                            [key: string]: unknown;
                        };
                        /** @default {} */
                        headers?: {
                            [key: string]: unknown;
                        };
                        method?: string;
                    };
                    /** @description The receipt of a sample, in place of its masked event */
                    eventReceipt?: string;
                    /** @description The index of the item to take in each loop around the step */
                    items?: number[];
                    /**
                     * @description Run the step although the sample would not get to it
                     * @default false
                     */
                    ignoreConditions?: boolean;
                    /**
                     * @description Sample bodies of earlier steps, by their keys
                     * @default {}
                     */
                    outputs?: {
                        [key: string]: unknown;
                    };
                    /**
                     * @description Receipts of earlier steps that were run, by their keys. A step in a loop has one for each item
                     * @default {}
                     */
                    receipts?: {
                        [key: string]: string | string[];
                    };
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
        };
    };
    CatalogController_read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
        };
    };
    AppsController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Words, all of which must be found */
                q?: string;
                category?: "chat" | "crm" | "office" | "commerce" | "projects" | "marketing" | "ai" | "data" | "other";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["AppItem"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    AppsController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The manifest, or its text in YAML or JSON */
                    manifest: string | {
                        [key: string]: unknown;
                    };
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["App"];
                };
            };
        };
    };
    AppsController_find: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Words, all of which must be found */
                q?: string;
                kind?: "action" | "event";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["AppSearchItem"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    AppsController_schema: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
        };
    };
    AppsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["App"];
                };
            };
        };
    };
    AppsController_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @description The manifest, or its text in YAML or JSON */
                    manifest: string | {
                        [key: string]: unknown;
                    };
                    /**
                     * @description Update it although bundles or connections will no longer fit
                     * @default false
                     */
                    force?: boolean;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["App"];
                };
            };
        };
    };
    AppsController_delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    AppsController_export: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description One that is too long for YAML is JSON
                         * @enum {string}
                         */
                        format: "yaml" | "json";
                        manifest: string;
                    };
                };
            };
        };
    };
    AppPartsController_actions: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Words, all of which must be found */
                q?: string;
                method?: string;
                /** @description Exactly as in the OpenAPI file */
                path?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["AppPartItem"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    AppPartsController_action: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppPart"];
                };
            };
        };
    };
    AppPartsController_events: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description Words, all of which must be found */
                q?: string;
                method?: string;
                /** @description Exactly as in the OpenAPI file */
                path?: string;
            };
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["AppPartItem"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    AppPartsController_event: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppPart"];
                };
            };
        };
    };
    AppPartsController_choices: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * Format: uuid
                     * @default null
                     */
                    connectionId?: string | null;
                    /** @description The action or the event whose form asks */
                    action?: string;
                    event?: string;
                    /**
                     * @description As it has been filled in so far
                     * @default {}
                     */
                    input?: {
                        [key: string]: unknown;
                    };
                    /** @description Words, all of which must be found */
                    q?: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppChoices"];
                };
            };
        };
    };
    AppPartsController_fields: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * Format: uuid
                     * @default null
                     */
                    connectionId?: string | null;
                    /** @description The action or the event whose form asks */
                    action?: string;
                    event?: string;
                    /**
                     * @description As it has been filled in so far
                     * @default {}
                     */
                    input?: {
                        [key: string]: unknown;
                    };
                    /** @description Words, all of which must be found */
                    q?: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppDynamicFields"];
                };
            };
        };
    };
    AppProblemsController_problems: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: {
                            field: string;
                            message: string;
                            reason: components["schemas"]["Message"];
                        }[];
                    };
                };
            };
        };
    };
    TemplatesController_list: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Template"][];
                    };
                };
            };
        };
    };
    StoreController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                /** @description The bundle whose store it is. Without one, it is the shared store */
                bundleId?: string;
                /** @description Part of the name */
                q?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["StoreEntry"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    StoreController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * Format: uuid
                     * @description The bundle whose store it is. Without one, it is the shared store
                     * @default null
                     */
                    bundleId?: string | null;
                    name: string;
                    value: unknown;
                    expiresAt?: string | null;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreEntry"];
                };
            };
        };
    };
    StoreController_delete: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    StoreController_update: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    value?: unknown;
                    expiresAt?: string | null;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StoreEntry"];
                };
            };
        };
    };
    WaitsController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        wait: {
                            stepKey: string;
                            items: number[];
                            /** Format: date-time */
                            until: string;
                        } | null;
                    };
                };
            };
        };
    };
    WaitsController_decide: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    stepKey: string;
                    /**
                     * @description The index of the item in each loop around the step
                     * @default []
                     */
                    items?: number[];
                    approved: boolean;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    ManualRunsController_run: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        executionId: string;
                    };
                };
            };
        };
    };
    ListenersController_adopt: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: uuid */
                    listenerId: string;
                    /**
                     * @description Caught events to drop. The others become executions
                     * @default []
                     */
                    testEventIds?: string[];
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
    OverviewController_list: {
        parameters: {
            query?: {
                bundleId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Overview"][];
                    };
                };
            };
        };
    };
    ImportController_import: {
        parameters: {
            query?: {
                /** @description Where to get the file, in place of a body */
                url?: string;
                /** @description By default the file's title, or the name of the app that it replaces */
                name?: string;
                /** @description The id of an own app that the file replaces */
                app?: string;
                /** @description Replace it although bundles or connections will no longer fit */
                force?: "true" | "false";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** @description The file, as JSON or YAML */
        requestBody?: {
            content: {
                "application/octet-stream": string;
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportedApp"];
                };
            };
        };
    };
    MetricsController_scrape: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Prometheus's text format */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
        };
    };
    AuditController_list: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
                userId?: string;
                objectId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["AuditEntry"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    WorkspacesController_list: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Workspace"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    WorkspacesController_create: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workspace"];
                };
            };
        };
    };
    WorkspacesController_locate: {
        parameters: {
            query: {
                id: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * Format: uuid
                         * @description Null if none of yours holds it
                         */
                        workspaceId: string | null;
                    };
                };
            };
        };
    };
    WorkspacesController_rename: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    name: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Workspace"];
                };
            };
        };
    };
    MembersController_list: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Member"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    MembersController_invite: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    role: "viewer" | "operator" | "editor" | "admin";
                    /** Format: email */
                    email: string;
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /**
                         * @description A pending invitation could not be mailed, and is accepted when the address gets an account
                         * @enum {string}
                         */
                        status: "added" | "mailed" | "pending";
                        /**
                         * Format: uuid
                         * @description The user's if they were added, and otherwise the invitation's
                         */
                        id: string;
                        email: string;
                        /** @enum {string} */
                        role: "viewer" | "operator" | "editor" | "admin";
                        /** @description The link of a pending invitation, only for an admin of this Sheaf */
                        url: string | null;
                    };
                };
            };
        };
    };
    MembersController_remove: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    MembersController_setRole: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    role: "viewer" | "operator" | "editor" | "admin";
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Member"];
                };
            };
        };
    };
    MembersController_listInvitations: {
        parameters: {
            query?: {
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Invitation"][];
                        nextCursor: string | null;
                    };
                };
            };
        };
    };
    MembersController_makeLink: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** @enum {string} */
                    role: "viewer" | "operator" | "editor" | "admin";
                };
            };
        };
        responses: {
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        id: string;
                        /** @description Whether anyone who has the link can accept it */
                        isLink: boolean;
                        /** @description For a link, the address that its holder has given, if any */
                        email: string | null;
                        isMailed: boolean;
                        /** @enum {string} */
                        role: "viewer" | "operator" | "editor" | "admin";
                        /** Format: date-time */
                        createdAt: string;
                        /** Format: date-time */
                        expiresAt: string;
                        url: string;
                    };
                };
            };
        };
    };
    MembersController_revoke: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
                workspaceId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    JoiningController_read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        workspace: string;
                        inviter: string;
                        /** @enum {string} */
                        role: "viewer" | "operator" | "editor" | "admin";
                        /** @description The address that this token was mailed to; null for that of a link */
                        email: string | null;
                        /** @description Whether that address has an account */
                        hasAccount: boolean;
                    };
                };
            };
        };
    };
    JoiningController_accept: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        workspaceId: string;
                    };
                };
            };
        };
    };
    JoiningController_mail: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                    /** Format: email */
                    email: string;
                };
            };
        };
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    JoiningController_signUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    token: string;
                    password: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** Format: uuid */
                        workspaceId: string;
                    };
                };
            };
        };
    };
    OwnersController_read: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recipients"];
                };
            };
        };
    };
    OwnersController_setOwner: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /** Format: uuid */
                    userId: string;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Recipients"];
                };
            };
        };
    };
    OwnersController_subscribe: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    OwnersController_unsubscribe: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    MovesController_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * Format: uuid
                     * @description Where it goes. You must be an editor or an admin there
                     */
                    workspaceId: string;
                    /**
                     * @description An object of that workspace for an id in the definition
                     * @default {}
                     */
                    use?: {
                        [key: string]: string;
                    };
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MovePreview"];
                };
            };
        };
    };
    MovesController_move: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    /**
                     * Format: uuid
                     * @description Where it goes. You must be an editor or an admin there
                     */
                    workspaceId: string;
                    /**
                     * @description An object of that workspace for an id in the definition
                     * @default {}
                     */
                    use?: {
                        [key: string]: string;
                    };
                    /**
                     * @description What an edit does with the older items that it may bring up
                     * @enum {string}
                     */
                    seen?: "skipOlder" | "keep" | "reset";
                    /** @description The edit is refused unless the bundle still has this version */
                    baseVersion?: number;
                    /** @description By field, what stands behind its mask; a list for a field with several masks */
                    secrets?: {
                        [key: string]: string | string[];
                    };
                    /**
                     * @description Accepts that some variables have other values there
                     * @default false
                     */
                    useVariablesThere?: boolean;
                };
            };
        };
        responses: {
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Bundle"];
                };
            };
        };
    };
}

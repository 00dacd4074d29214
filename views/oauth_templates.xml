<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <!-- Like the login page, but not its layout: Website would add its editable parts and other people's scripts. -->
    <template id="oauth_layout" name="MCP Connection Layout">
        <!-- In an element, since Odoo translates nothing of a template that starts with it. -->
        <t t-translation="off">&lt;!DOCTYPE html&gt;</t>
        <html t-att-lang="(request.env.lang or 'en_US').split('_')[0]">
            <head>
                <meta charset="utf-8"/>
                <meta name="viewport" content="width=device-width, initial-scale=1"/>
                <title>Connect a Client</title>
                <link type="image/x-icon" rel="shortcut icon" href="/web/static/img/favicon.ico"/>
                <t t-call-assets="web.assets_frontend" t-js="false"/>
            </head>
            <body class="bg-100 h-auto overflow-auto">
                <main class="container py-4" style="max-width: 520px;">
                    <div class="card border-0 shadow-sm bg-white">
                        <div class="card-body p-4 text-break">
                            <div class="text-center pb-3 mb-3 border-bottom">
                                <img src="/web/binary/company_logo" alt="Logo" class="mw-100" style="max-height: 48px;"/>
                            </div>
                            <t t-out="0"/>
                        </div>
                    </div>
                    <p class="text-center small text-muted mt-3 mb-0">
                        <span>Logged in as</span> <t t-out="request.env.user.name"/> (<t t-out="request.env.user.login"/>) ·
                        <a t-attf-href="/web/session/logout?{{ keep_query(redirect=request.httprequest.full_path) }}">Log out</a>
                    </p>
                </main>
            </body>
        </html>
    </template>

    <template id="oauth_consent" name="MCP Connection Consent">
        <t t-call="ai_gate.oauth_layout">
            <form method="post" class="o_ai_consent">
                <input type="hidden" name="csrf_token" t-att-value="request.csrf_token()"/>
                <h1 class="h4 mb-3">Let this client use Odoo as you?</h1>
                <div class="border rounded p-3 mb-3">
                    <div class="o_ai_client fw-bold fs-5" t-out="client.name"/>
                    <div t-if="client.publisher" class="small">
                        <span class="text-muted">Name published by</span> <strong t-out="client.publisher"/>
                    </div>
                    <div t-else="" class="small text-muted">The client chose this name itself. Nobody has checked it.</div>
                    <div class="small">
                        <span class="text-muted">Access goes to</span>
                        <strong t-if="is_local">a program on this computer</strong>
                        <strong t-else="" t-out="host"/>
                    </div>
                </div>
                <fieldset class="mb-2">
                    <legend class="fs-6 fw-bold">It asks for these capabilities</legend>
                    <label t-foreach="capabilities" t-as="capability" class="form-check mb-2">
                        <input type="checkbox" name="capability" class="form-check-input" t-att-value="capability.code" t-att-checked="not ticked_none"/>
                        <t t-out="capability.name"/>
                        <span class="d-block small text-muted" t-out="capability.description"/>
                    </label>
                </fieldset>
                <p t-if="ticked_none" class="alert alert-danger py-2" role="alert">Tick at least one capability, or press Deny.</p>
                <p class="small text-muted">
                    It can never do more than you can, and every change that it asks for waits in Odoo until you confirm it.
                    What it reads leaves Odoo. Allow it only if you have just started this from that client.
                </p>
                <div class="d-flex gap-2">
                    <button type="submit" name="decision" value="deny" class="btn btn-light border w-50">Deny</button>
                    <button type="submit" name="decision" value="allow" class="btn btn-primary w-50">Allow</button>
                </div>
                <p class="small text-muted text-center mt-3 mb-0">You can revoke this at any time, under AI ‣ Monitoring ‣ Connections.</p>
            </form>
        </t>
    </template>

    <template id="oauth_refusal" name="MCP Connection Refusal">
        <t t-call="ai_gate.oauth_layout">
            <h1 class="h4 mb-3">The client was not connected</h1>
            <p class="o_ai_refusal alert alert-warning" role="alert" t-out="message"/>
            <p t-if="detail" class="small text-muted"><span>For its developer:</span> <span lang="en" t-out="detail"/></p>
            <div class="d-flex gap-2">
                <a t-if="back" t-att-href="back" class="o_ai_back btn btn-light border w-100"><span>Back to</span> <t t-out="host"/></a>
                <a href="/web" class="btn btn-primary w-100">Open Odoo</a>
            </div>
        </t>
    </template>
</odoo>

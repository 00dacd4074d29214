<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.StopBanner">
    <div t-if="state.stopped" class="o_ai_stop_banner alert alert-danger mb-0 px-3 py-2 border-0 rounded-0 text-center" role="status">
        <strong>Stop All AI is on.</strong> Nothing runs, and no proposal can be applied.
        <a t-if="settingsMenu" href="#" class="alert-link text-nowrap" t-on-click.prevent="() => this.menu.selectMenu(this.settingsMenu)">Open the settings</a>
    </div>
</t>

</templates>

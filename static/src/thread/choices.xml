<?xml version="1.0" encoding="UTF-8"?>
<templates xml:space="preserve">

<t t-name="ai_gate.Choices">
    <t t-set="result" t-value="props.step.outcome.result"/>
    <div class="o_ai_choices o_ai_decision" role="group" t-att-aria-label="result.question" tabindex="-1" t-ref="root">
        <p class="mb-2 text-break" dir="auto" t-esc="result.question"/>
        <div class="d-flex flex-wrap gap-1">
            <t t-foreach="result.choices" t-as="choice" t-key="choice_index">
                <t t-set="chosen" t-value="choice === result.chosen"/>
                <button type="button" class="btn text-start text-break" t-att-class="chosen ? 'btn-primary opacity-100' : 'btn-secondary'" t-att-aria-pressed="chosen ? 'true' : 'false'" t-att-disabled="state.busy or props.step.status !== 'pending'" t-on-click="() => this.choose(choice_index)" t-esc="choice"/>
            </t>
        </div>
    </div>
</t>

</templates>

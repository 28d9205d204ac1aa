<docs>
<script>import "../k/B.vue"</script>
</docs>
<script>
/** @import {A} from "../k/a.js" */
</script>
